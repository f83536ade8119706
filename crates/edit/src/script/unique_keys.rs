//! Finding a key that a JSON object has twice, which a parser would settle silently by keeping the last.

use std::collections::HashSet;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// The first key that comes twice in an object of this JSON, at any depth.
pub(super) fn repeated_key(json: &str) -> Option<String> {
    serde_json::from_str::<Repeated>(json).ok()?.0
}

#[derive(Default)]
struct Repeated(Option<String>);

impl<'de> Deserialize<'de> for Repeated {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! has_no_keys {
    ($($method:ident($($scalar:ty)?)),*) => {$(
        fn $method<E: Error>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Repeated {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    has_no_keys!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(inner)) = items.next_element()? {
            self.0 = self.0.or(inner);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some((key, Self(inner))) = entries.next_entry::<String, Self>()? {
            self.0 = self.0.or(seen.replace(key)).or(inner);
        }
        Ok(self)
    }
}
