//! Numbers, pairs and sizes as they are typed.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Puts a space before an argument such as `-3,1`, which would otherwise be taken for a flag.
pub fn shield_negative_pair(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && pair(text).is_ok() => format!(" {text}").into(),
        _ => argument,
    }
}

pub fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("{text:?} is not a number"))
}

pub fn not_negative(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|number| *number >= 0.0).ok_or_else(|| "it cannot be negative".into())
}

/// Two numbers with a comma between them.
pub fn pair(text: &str) -> Result<[f64; 2], String> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [first, second] => Ok([number(first)?, number(second)?]),
        _ => Err("expected two numbers and a comma, as in 40,12.5".into()),
    }
}

/// `WxH`, or one number for a square. A side too large to hold stays too large, to be refused as past the limit.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse::<u128>().map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    side(width)
        .and_then(|width| Ok([width, side(height)?]))
        .map_err(|_| "expected a width and a height, as in 128x96".into())
}

/// One of some words, each of which stands for a value of the library's.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(word, _)| word)).try_map(|typed| {
        let choice = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&typed));
        choice.map(|(_, value)| *value).ok_or("it is none of the choices")
    })
}

/// A flag shows in the list of processes, so a token can come from the environment too.
pub fn token_or_variable(flag: Option<String>, variable: &str) -> Option<String> {
    let token = flag.or_else(|| std::env::var(variable).ok())?;
    Some(token.trim().to_owned()).filter(|token| !token.is_empty())
}
