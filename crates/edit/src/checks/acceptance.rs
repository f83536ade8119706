//! Findings that a map's maker has marked as intended.

use std::collections::BTreeSet;

use highground_map::{AcceptedFinding, Map, MapError, Point};

use super::Finding;

/// A map's accepted findings, by code and place.
pub(super) struct Accepted<'a>(BTreeSet<(&'a str, Option<Point>)>);

impl<'a> Accepted<'a> {
    pub(super) fn of(map: &'a Map) -> Self {
        Self(map.info().accepted_findings.iter().map(|each| (each.code.as_str(), each.at)).collect())
    }

    pub(super) fn covers(&self, finding: &Finding) -> bool {
        let Finding { code, at: Some(at), leeway, .. } = *finding else {
            return self.0.contains(&(finding.code, None));
        };
        let [west, east] = [-leeway, leeway].map(|by| (code, Some(Point { x: at.x + by, z: at.z + by })));
        self.0.range(west..=east).any(|(_, place)| place.is_some_and(|place| at.is_within(leeway, place)))
    }
}

impl Finding {
    /// Makes the map remember that these are intended, and so are their twins under its symmetry.
    pub fn accept_all<'a>(
        findings: impl IntoIterator<Item = &'a Self>,
        map: &mut Map,
    ) -> Result<(), MapError> {
        let twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
        let (mut known, mut added) = (Accepted::of(map).0, Vec::new());
        for finding in findings.into_iter().flat_map(Self::parts) {
            for at in twins.iter().map(|twin| finding.at.map(|at| twin.point(at))) {
                if known.insert((finding.code, at)) {
                    let mut accepted = AcceptedFinding::default();
                    (accepted.code, accepted.at) = (finding.code.into(), at);
                    added.push(accepted);
                }
            }
        }
        map.edit_info(|info| info.accepted_findings.extend(added))
    }

    /// [`Finding::accept_all`] for this one.
    pub fn accept(&self, map: &mut Map) -> Result<(), MapError> {
        Self::accept_all([self], map)
    }
}
