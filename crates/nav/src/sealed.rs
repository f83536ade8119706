//! The frame around what a game saves: a magic, a version, the contents and a checksum.

use highground_map::{MapError, Seed};

pub(crate) fn hash_of(bytes: &[u8]) -> Seed {
    bytes.iter().copied().fold(Seed::new(0), Seed::with)
}

pub(crate) struct Seal {
    /// What the contents are called in messages.
    pub(crate) name: &'static str,
    pub(crate) magic: &'static str,
    pub(crate) version: u16,
}

impl Seal {
    pub(crate) fn around(&self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [self.magic.as_bytes(), &self.version.to_le_bytes()].concat();
        write(&mut bytes);
        bytes.extend(hash_of(&bytes).bits().to_le_bytes());
        bytes
    }

    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>, MapError> {
        let Self { name, magic, version: newest } = *self;
        if !bytes.starts_with(magic.as_bytes()) {
            return Err(MapError::Invalid(format!(
                "the bytes are not {name}: they do not start with {magic}"
            )));
        }
        let mut reader = Reader { bytes, offset: magic.len() };
        let version = reader.take().map(u16::from_le_bytes).ok_or_else(|| self.damaged())?;
        if version > newest {
            return Err(
                self.refusal(&format!("is in version {version}, but this release reads only up to {newest}"))
            );
        }
        let (checked, sum) = bytes.split_last_chunk().ok_or_else(|| self.damaged())?;
        if version == 0 || checked.len() < reader.offset || hash_of(checked).bits().to_le_bytes() != *sum {
            return Err(self.damaged());
        }
        Ok(Reader { bytes: checked, ..reader })
    }

    pub(crate) fn refusal(&self, cause: &str) -> MapError {
        MapError::Invalid(format!("the {} {cause}", self.name))
    }

    pub(crate) fn damaged(&self) -> MapError {
        self.refusal("is damaged or cut short")
    }
}

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// From the start of the magic.
    pub(crate) offset: usize,
}

impl Reader<'_> {
    pub(crate) fn take<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        let taken = *self.bytes[self.offset..].first_chunk()?;
        self.offset += COUNT;
        Some(taken)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }
}
