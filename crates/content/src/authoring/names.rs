//! What the name of a file says about it.

use std::path::Path;

/// Which picture of a texture set a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Channel {
    Color,
    NormalGl,
    NormalDx,
    Height,
    /// Roughness and the like, which layers do without.
    Unused,
}

const CHANNELS: [(Channel, &str); 4] = [
    (Channel::Color, "color colour col clr diff diffuse dif albedo alb basecolor basecolour bc d"),
    (
        Channel::NormalGl,
        "normal normals nor norm nrm nrml normalgl normalmap normalopengl normaldx normaldirectx n",
    ),
    (Channel::Height, "height heightmap disp displacement displace bump h"),
    (
        Channel::Unused,
        "rough roughness rgh gloss glossiness smoothness ao occlusion ambientocclusion occ arm orm mra metal metallic \
         metalness spec specular refl reflection opacity alpha mask emission emissive cavity curvature translucency \
         preview thumb thumbnail sphere",
    ),
];
const DIRECTX: &str = "dx directx normaldx normaldirectx";
const TAGS: &str = "jpg jpeg png exr tif tiff tga webp bmp gl ogl opengl dx directx map bit 8bit 16bit 32bit 256 512 1024 2048 4096 8192";

pub(super) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub(super) fn has_extension(file: &Path, extensions: &str) -> bool {
    file.extension()
        .is_some_and(|extension| is_among(&extension.to_string_lossy().to_lowercase(), extensions))
}

/// In lower case, with a hyphen for whatever is awkward to type.
pub(super) fn id(name: &str) -> String {
    let name = name[..name.floor_char_boundary(100)].to_lowercase();
    let pieces: Vec<_> = name
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|piece| !piece.is_empty())
        .collect();
    let id = pieces.join("-");
    if id.is_empty() { "unnamed".into() } else { id }
}

/// Whether a name has one of these words, in the singular or plural and with any number after it.
pub(super) fn mentions(name: &str, list: &str) -> bool {
    words(name)
        .iter()
        .map(|(word, _)| unnumbered(word))
        .any(|word| is_among(word, list) || is_among(word.trim_end_matches('s'), list))
}

/// The name of a picture's set, which may be empty, and its channel if its suffix gives one.
pub(super) fn texture_name(stem: &str) -> (&str, Option<Channel>) {
    let words = words(stem);
    let is_resolution =
        |word: &str| word.strip_suffix('k').is_some_and(|number| number.parse::<u8>().is_ok());
    let is_tag = |word: &str| is_among(word, TAGS) || is_resolution(word);
    let name = |count: usize| {
        &stem[..words[..count].iter().rfind(|(word, _)| !is_tag(word)).map_or(0, |&(_, end)| end)]
    };
    let last = words.iter().rposition(|(word, _)| !is_tag(word) && !matches!(unnumbered(word), "" | "var"));
    let suffix = last.and_then(|last| {
        // A letter with a number, as in `rock_d2`, is a variant, and so is a metal that opens a name.
        let word = Some(unnumbered(&words[last].0)).filter(|word| word.len() > 1).unwrap_or(&words[last].0);
        let (channel, _) = CHANNELS.iter().find(|(_, list)| is_among(word, list))?;
        (last > 0 || word != "metal").then_some((last, *channel))
    });
    let Some((last, channel)) = suffix else { return (name(words.len()), None) };
    let is_dx = words[last.saturating_sub(1)..].iter().any(|(word, _)| is_among(word, DIRECTX));
    let has_two_words = last > 0 && is_among(&words[last - 1].0, "base ambient");
    let channel = if channel == Channel::NormalGl && is_dx { Channel::NormalDx } else { channel };
    (name(last - usize::from(has_two_words)), Some(channel))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

fn unnumbered(word: &str) -> &str {
    word.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// Each in lower case, with the byte at which it ends. A capital starts a word, but for those of `1K` and `DirectX`.
fn words(name: &str) -> Vec<(String, usize)> {
    let (mut words, mut before) = (Vec::<(String, usize)>::new(), ' ');
    for (at, letter) in name.char_indices() {
        let end = at + letter.len_utf8();
        let opens_a_word = letter.is_uppercase()
            && (before.is_lowercase() || name[end..].starts_with(char::is_lowercase))
            && !name[..at].ends_with("Direct")
            && !name[..at].ends_with("Open");
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if before.is_alphanumeric() && !opens_a_word => {
                *word = (format!("{}{}", word.0, letter.to_lowercase()), end)
            }
            _ => words.push((letter.to_lowercase().to_string(), end)),
        }
        before = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::Channel::*;
    use super::*;

    #[test]
    fn suffixes_are_read_as_libraries_write_them() {
        for (stem, set, channel) in [
            ("forest_floor_02_diff_4k", "forest_floor_02", Some(Color)),
            ("forest_floor_02_nor_gl_4k", "forest_floor_02", Some(NormalGl)),
            ("FOREST_NOR_DX_4K", "FOREST", Some(NormalDx)),
            ("forest_arm_1k", "forest", Some(Unused)),
            ("Ground037_1K-JPG_Color", "Ground037", Some(Color)),
            ("Ground037_1K-JPG_NormalDX", "Ground037", Some(NormalDx)),
            ("Ground037_2K-PNG_Displacement", "Ground037", Some(Height)),
            ("Ground037_1K-JPG_AmbientOcclusion", "Ground037", Some(Unused)),
            ("Ground037", "Ground037", None),
            ("Wet Sand_Base_Color", "Wet Sand", Some(Color)),
            ("WetSandBaseColor", "WetSand", Some(Color)),
            ("Sand_Normal_DirectX", "Sand", Some(NormalDx)),
            ("Sand_Normal_OpenGL", "Sand", Some(NormalGl)),
            ("sand-normal-ogl", "sand", Some(NormalGl)),
            ("Clay_COL_VAR1_2K", "Clay", Some(Color)),
            ("Clay_DISP16_2K", "Clay", Some(Height)),
            ("rough_plaster_1024", "rough_plaster", None),
            ("Metal032", "Metal032", None),
            ("albedo", "", Some(Color)),
        ] {
            assert_eq!(texture_name(stem), (set, channel), "{stem}");
        }
    }

    #[test]
    fn only_whole_words_count() {
        let names = ["tree_single_A", "BigTree02", "dead-trees", "street_lamp"];
        assert_eq!(names.map(|name| mentions(name, "tree")), [true, true, true, false]);
    }
}
