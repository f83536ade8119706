//! The things that a pack lists, and where a manifest keeps each.

use std::sync::LazyLock;

use highground::map::pack::{Prototype, PrototypeKind, Tileset};
use highground::prelude::ContentPack;

use super::draft::Draft;

pub(crate) static BUILT_IN: LazyLock<ContentPack> = LazyLock::new(ContentPack::builtin);

/// The usual ones first, and the rest by category.
pub(crate) fn of_kind(pack: &ContentPack, kind: PrototypeKind) -> Vec<(&str, &Prototype)> {
    let all = pack.prototypes.iter().filter(|(_, prototype)| prototype.kind == kind);
    let mut all: Vec<_> = all.map(|(id, prototype)| (id.as_str(), prototype)).collect();
    all.sort_by_key(|(_, prototype)| (!prototype.is_in_default_mix, &prototype.category));
    all
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Section {
    Tileset,
    Layer,
    Cliff,
    Tree,
    Detail,
    Decor,
    Resource,
    Marker,
    Region,
    Base,
    Unit,
    Building,
}

impl Section {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Tileset => "tileset",
            Self::Layer => "layer",
            Self::Cliff => "cliff",
            Self::Tree => "tree",
            Self::Detail => "detail",
            Self::Decor => "decor",
            Self::Resource => "resource",
            Self::Marker => "marker",
            Self::Region => "region",
            Self::Base => "base",
            Self::Unit => "unit",
            Self::Building => "building",
        }
    }

    /// What one of its entries is called.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Layer => "ground layer",
            Self::Cliff => "cliff layer",
            Self::Detail => "grass or flower",
            Self::Decor => "piece of decor",
            Self::Marker => "kind of marker",
            Self::Region => "kind of region",
            Self::Base => "base layout",
            Self::Unit => "unit size",
            other => other.key(),
        }
    }

    pub(crate) fn prototype_kind(self) -> Option<PrototypeKind> {
        match self {
            Self::Tree => Some(PrototypeKind::Tree),
            Self::Detail => Some(PrototypeKind::Detail),
            Self::Decor => Some(PrototypeKind::Decor),
            Self::Resource => Some(PrototypeKind::Marker),
            _ => None,
        }
    }

    pub(crate) fn is_of_tileset(self) -> bool {
        matches!(self, Self::Layer | Self::Cliff)
    }

    /// Whether maps store its ids, which therefore stay; its entries have names to show beside them.
    pub(super) fn has_names(self) -> bool {
        self.prototype_kind().is_some() || matches!(self, Self::Marker | Self::Region)
    }

    /// Those of its entries. Layers are those of `tileset`.
    pub(crate) fn ids<'a>(self, pack: &'a ContentPack, tileset: &str) -> Vec<&'a str> {
        let tileset = pack.tileset(tileset).into_iter();
        let ids: Vec<&String> = match self {
            Self::Tileset => pack.tilesets.iter().map(|tileset| &tileset.id).collect(),
            Self::Layer => tileset.flat_map(|of| &of.layers).map(|layer| &layer.name).collect(),
            Self::Cliff => tileset.flat_map(|of| &of.cliffs).map(|cliff| &cliff.name).collect(),
            Self::Marker => pack.marker_kinds.keys().collect(),
            Self::Region => pack.region_kinds.keys().collect(),
            Self::Base => pack.base_layouts.iter().map(|layout| &layout.id).collect(),
            Self::Unit => pack.units.keys().collect(),
            Self::Building => pack.buildings.keys().collect(),
            _ => {
                let kind = self.prototype_kind().unwrap_or_default();
                return of_kind(pack, kind).into_iter().map(|(id, _)| id).collect();
            }
        };
        ids.into_iter().map(String::as_str).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub(crate) section: Section,
    /// The one that a layer belongs to.
    pub(crate) tileset: String,
    pub(crate) id: String,
}

impl Entry {
    pub(crate) fn sibling(&self, id: &str) -> Self {
        Self { id: id.into(), ..self.clone() }
    }

    /// The place of the table that lists it.
    pub(super) fn parent(&self) -> Vec<&str> {
        let key = self.section.key();
        if self.section.is_of_tileset() { vec!["tileset", &self.tileset, key] } else { vec![key] }
    }

    /// Its own place, and then `within`.
    pub(crate) fn place<'a>(&'a self, within: &[&'a str]) -> Vec<&'a str> {
        [&self.parent(), &[self.id.as_str()][..], within].concat()
    }

    pub(super) fn is_in(&self, pack: &ContentPack) -> bool {
        self.section.ids(pack, &self.tileset).iter().any(|id| id.eq_ignore_ascii_case(&self.id))
    }

    /// Whether its id is in use. Trees, grasses, decor and resources share theirs.
    pub(crate) fn is_taken(&self, pack: &ContentPack) -> bool {
        let mut shared = pack.prototypes.keys().chain(pack.redirects.keys());
        self.is_in(pack)
            || self.section.prototype_kind().is_some() && shared.any(|id| id.eq_ignore_ascii_case(&self.id))
    }
}

impl Draft {
    pub(crate) fn keeps_built_in(&self) -> bool {
        self.get(&["builtin"]).and_then(|switch| switch.as_bool()).unwrap_or(true)
    }

    /// Whether the pack would have it without its own section.
    pub(crate) fn inherits(&self, entry: &Entry, pack: &ContentPack) -> bool {
        if !entry.section.is_of_tileset() {
            return self.keeps_built_in() && entry.is_in(&BUILT_IN);
        }
        let is_it = |name: &String| name.eq_ignore_ascii_case(&entry.id);
        self.base_of(&entry.tileset, pack).is_some_and(|base| match entry.section {
            Section::Layer => base.layers.iter().any(|layer| is_it(&layer.name)),
            _ => base.cliffs.iter().any(|cliff| is_it(&cliff.name)),
        })
    }

    fn base_of<'a>(&self, tileset: &str, pack: &'a ContentPack) -> Option<&'a Tileset> {
        let named = self.get(&["tileset", tileset, "based-on"]).and_then(|name| name.as_str());
        let mut earlier = pack.tilesets.iter().take_while(|other| !other.id.eq_ignore_ascii_case(tileset));
        let id = named.unwrap_or(tileset);
        earlier.find(|other| other.id.eq_ignore_ascii_case(id)).or(BUILT_IN.tileset(id))
    }
}
