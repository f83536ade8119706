//! TOML values that know their place, read as the types of a pack.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml::de::DeValue;

use crate::Fixed;
use crate::limits::MAX_NAME_BYTES;
use crate::pack::{Effect, relative_path};

/// The most entries in one table, which keeps looking names up quick.
const MAX_ENTRIES: usize = 4096;

/// What is wrong, and at which byte.
pub(super) struct Fault {
    pub(super) at: usize,
    pub(super) cause: String,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) key: &'a str,
    pub(super) raw: &'a DeValue<'a>,
    at: usize,
}

/// A table that has only known keys.
pub(super) struct Table<'a> {
    pub(super) whole: Value<'a>,
    entries: Vec<Value<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).copied()
    }

    pub(super) fn need(&self, key: &str) -> Result<Value<'a>, Fault> {
        self.get(key).ok_or_else(|| self.whole.fault(format_args!("needs the key `{key}`")))
    }

    /// Replaces `field` if the table has this key.
    pub(super) fn set<T>(
        &self,
        key: &str,
        field: &mut T,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<(), Fault> {
        if let Some(value) = self.get(key) {
            *field = read(value)?;
        }
        Ok(())
    }

    /// The entries of the table under this key, if there is one.
    pub(super) fn each(&self, key: &str) -> Result<Vec<Value<'a>>, Fault> {
        self.get(key).map_or(Ok(Vec::new()), Value::entries)
    }
}

impl<'a> Value<'a> {
    pub(super) fn root(raw: &'a DeValue<'a>) -> Self {
        Self { key: "pack", raw, at: 0 }
    }

    /// `predicate` goes on from the value's key.
    pub(super) fn fault(self, predicate: impl Display) -> Fault {
        Fault { at: self.at, cause: format!("`{}` {predicate}", shortened(self.key)) }
    }

    pub(super) fn unknown<'k>(
        self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Fault {
        let name = shortened(name);
        let likeness = |other: &&str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), other);
        let nearest = known.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        let hint = nearest.map_or("there are none".into(), |nearest| format!("the nearest is {nearest:?}"));
        Fault { at: self.at, cause: format!("unknown {what} {name:?}; {hint}") }
    }

    /// A table's entries in the order of the file, which is what numbers the layers.
    pub(super) fn entries(self) -> Result<Vec<Self>, Fault> {
        let table = self.raw.as_table().ok_or_else(|| self.fault("must be a table, with single brackets"))?;
        if table.len() > MAX_ENTRIES {
            return Err(self.fault(format_args!("is past the limit of {MAX_ENTRIES} entries")));
        }
        let entries = table.iter().map(|(key, raw)| Self {
            key: key.get_ref(),
            raw: raw.get_ref(),
            at: key.span().start,
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.at);
        let mut seen = HashSet::new();
        for entry in &entries {
            entry.checked_id(entry.key)?;
            if !seen.insert(entry.key.to_ascii_lowercase()) {
                return Err(entry.fault("is a duplicate: names ignore letter case"));
            }
        }
        Ok(entries)
    }

    pub(super) fn table(self, known: &[&str]) -> Result<Table<'a>, Fault> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.iter().any(|key| key.eq_ignore_ascii_case(entry.key))) {
            Some(stray) => Err(stray.unknown("key", stray.key, known.iter().copied())),
            None => Ok(Table { whole: self, entries }),
        }
    }

    /// The items of an array; anything else is a list of one.
    pub(super) fn list(self, most: usize) -> Result<Vec<Self>, Fault> {
        let Some(items) = self.raw.as_array() else { return Ok(vec![self]) };
        if items.len() > most {
            return Err(self.fault(format_args!("has {} items, past the limit of {most}", items.len())));
        }
        Ok(items.iter().map(|item| Self { raw: item.get_ref(), at: item.span().start, ..self }).collect())
    }

    pub(super) fn text(self) -> Result<&'a str, Fault> {
        self.raw.as_str().ok_or_else(|| self.fault("must be text in quotes"))
    }

    pub(super) fn id(self) -> Result<String, Fault> {
        self.checked_id(self.text()?).map(String::from)
    }

    fn checked_id(self, id: &str) -> Result<&str, Fault> {
        let is_fit = !id.trim().is_empty() && id.len() <= MAX_NAME_BYTES && !id.contains(char::is_control);
        is_fit.then_some(id).ok_or_else(|| {
            self.fault(format_args!("must be a name of 1 to {MAX_NAME_BYTES} bytes, on one line"))
        })
    }

    pub(super) fn switch(self) -> Result<bool, Fault> {
        self.raw.as_bool().ok_or_else(|| self.fault("must be true or false, with no quotes"))
    }

    pub(super) fn integer(self) -> Option<i64> {
        self.raw.as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
    }

    fn quotes_hint(self) -> &'static str {
        if self.raw.is_str() { ", with no quotes" } else { "" }
    }

    pub(super) fn number(self, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        let number =
            self.integer().map(|whole| whole as f64).or_else(|| self.raw.as_float()?.as_str().parse().ok());
        let fault = || {
            self.fault(format_args!(
                "must be a number from {} to {}{}",
                range.start(),
                range.end(),
                self.quotes_hint()
            ))
        };
        number.filter(|number| range.contains(number)).ok_or_else(fault)
    }

    pub(super) fn fixed(self, range: RangeInclusive<f64>) -> Result<Fixed, Fault> {
        self.number(range).map(Fixed::from)
    }

    pub(super) fn whole<T: TryFrom<i64> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T, Fault> {
        let number = self.integer().and_then(|number| T::try_from(number).ok());
        let fault = || {
            self.fault(format_args!(
                "must be a whole number from {} to {}{}",
                range.start(),
                range.end(),
                self.quotes_hint()
            ))
        };
        number.filter(|number| range.contains(number)).ok_or_else(fault)
    }

    pub(super) fn pair<T>(self, read: impl Fn(Self) -> Result<T, Fault>) -> Result<[T; 2], Fault> {
        match self.list(usize::MAX)?[..] {
            [first, second] => Ok([read(first)?, read(second)?]),
            _ => Err(self.fault("must be two numbers, as in [2, 6]")),
        }
    }

    /// From a whole width and length, how far a rectangle reaches each way.
    pub(super) fn half_size(self) -> Result<[Fixed; 2], Fault> {
        self.pair(|side| Ok((side.number(0.01..=128.0)? / 2.0).into()))
    }

    pub(super) fn color(self) -> Result<[u8; 3], Fault> {
        let digits = self.raw.as_str().map(|text| text.trim().trim_start_matches('#'));
        let digits =
            digits.filter(|digits| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        if let Some(number) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            let [_, color @ ..] = number.to_be_bytes();
            return Ok(color);
        }
        match self.list(usize::MAX)?[..] {
            [red, green, blue] => Ok([red.whole(0..=255)?, green.whole(0..=255)?, blue.whole(0..=255)?]),
            _ => Err(self.fault("must be a colour, as in \"#8c6a44\" or [140, 106, 68]")),
        }
    }

    pub(super) fn path(self) -> Result<PathBuf, Fault> {
        let text = self.text()?;
        let path = relative_path(Path::new(""), text).filter(|path| path.file_name().is_some());
        path.ok_or_else(|| {
            self.fault(format_args!("must name a file inside the pack's folder, not {:?}", shortened(text)))
        })
    }

    /// Which of `names` it is, in any letter case.
    pub(super) fn among<'k>(
        self,
        what: &str,
        names: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<usize, Fault> {
        let text = self.text()?;
        names
            .clone()
            .position(|name| name.eq_ignore_ascii_case(text))
            .ok_or_else(|| self.unknown(what, text, names))
    }

    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Fault> {
        Ok(choices[self.among(self.key, choices.iter().map(|(name, _)| *name))?].1)
    }

    pub(super) fn effect(self) -> Result<Option<Effect>, Fault> {
        self.choice(&[
            ("none", None),
            ("unwalkable", Some(Effect::Unwalkable)),
            ("walkable", Some(Effect::Walkable)),
            ("unbuildable", Some(Effect::Unbuildable)),
            ("buildable", Some(Effect::Buildable)),
            ("unflyable", Some(Effect::Unflyable)),
            ("flyable", Some(Effect::Flyable)),
            ("blocks-sight", Some(Effect::BlocksSight)),
        ])
    }
}

/// Enough to tell names apart, and it keeps a huge one from being slow or flooding a message.
fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(64)]
}
