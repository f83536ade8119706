//! Reading fields in order, with errors that name the byte.

use std::fmt::Display;

use super::Id;
use crate::error::Cause;

#[derive(Clone)]
pub(super) struct Bytes<'a> {
    all: &'a [u8],
    pub at: usize,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(all: &'a [u8]) -> Self {
        Self { all, at: 0 }
    }

    /// Past the signature that the file must start with.
    pub(super) fn signed(all: &'a [u8], signature: &str) -> Result<Self, Cause> {
        if !all.starts_with(signature.as_bytes()) {
            return Err(format!("byte 0: it does not start with {signature}, as such a file does").into());
        }
        Ok(Self { all, at: signature.len() })
    }

    pub(super) fn error(&self, cause: impl Display) -> Cause {
        format!("byte {}: {cause}", self.at).into()
    }

    pub(super) fn left(&self) -> usize {
        self.all.len() - self.at
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        if count > self.left() {
            return Err(self.error(format!(
                "the file is cut short: {count} more bytes are due, and {} are left",
                self.left()
            )));
        }
        self.at += count;
        Ok(&self.all[self.at - count..self.at])
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Cause> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub(super) fn u8(&mut self) -> Result<u8, Cause> {
        Ok(self.take(1)?[0])
    }

    pub(super) fn u32(&mut self) -> Result<u32, Cause> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn id(&mut self) -> Result<Id, Cause> {
        self.array().map(Id)
    }

    pub(super) fn floats<const N: usize>(&mut self) -> Result<[f64; N], Cause> {
        let floats = self.take(4 * N)?.as_chunks().0;
        Ok(std::array::from_fn(|index| f32::from_le_bytes(floats[index]).into()))
    }

    /// A count of things that each take at least `size` bytes, which the rest of the file must have room for.
    pub(super) fn count(&mut self, size: usize) -> Result<usize, Cause> {
        let before = self.clone();
        let count = self.u32()? as usize;
        if count > self.left() / size {
            let left = self.left();
            return Err(before.error(format!(
                "the file is damaged or cut short: it claims {count} entries in {left} bytes"
            )));
        }
        Ok(count)
    }

    /// A count, and then that many things of `N` bytes.
    pub(super) fn list<const N: usize>(&mut self) -> Result<&'a [[u8; N]], Cause> {
        let count = self.count(N)?;
        Ok(self.take(count * N)?.as_chunks().0)
    }

    /// Up to a zero.
    pub(super) fn text(&mut self) -> Result<String, Cause> {
        let length = self.all[self.at..].iter().position(|&byte| byte == 0).unwrap_or(self.left());
        Ok(String::from_utf8_lossy(&self.take(length + 1)?[..length]).into())
    }
}
