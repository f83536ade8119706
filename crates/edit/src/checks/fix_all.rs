//! "Fix all": the fixes are tried on a copy and checked again, so that none leaves a new fault behind.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use highground_map::{Map, MapError, Point};
use highground_nav::Pathing;

use super::finding::folded;
use super::{Checks, Finding, Severity};
use crate::{Document, EditError};

/// One fix can uncover work for another, as felling a tree does for an override that it hid.
const MOST_ROUNDS: usize = 4;
/// Each trial runs all the checks, so the search for a harmful fix among many is cut short.
const MOST_TRIALS: usize = 32;

/// What [`Checks::fix_all`] would do. Nothing changes until it is [applied](FixAll::apply).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FixAll {
    /// The findings that it mends, each with its fix.
    pub fixed: Vec<Finding>,
    /// The findings that are left. One that has a fix is left because that would bring a new finding.
    pub remaining: Vec<Finding>,
    before: Map,
    after: Map,
}

impl FixAll {
    /// Makes all the changes as one step. The document must hold the map that was checked.
    pub fn apply(&self, document: &mut Document) -> Result<(), EditError> {
        if *document.map() != self.before {
            return Err(EditError::Invalid("the map has changed since it was checked".into()));
        }
        document.edit("Fix all", |map| {
            map.clone_from(&self.after);
            Ok(())
        })
    }
}

/// A map after some fixes.
#[derive(Clone)]
struct Trial {
    pathing: Pathing,
    open: Vec<Finding>,
    fixed: Vec<Finding>,
}

impl Checks {
    /// Works out every fix for the map of `pathing`, but those that would bring a new finding.
    pub fn fix_all(&self, pathing: &Pathing) -> Result<FixAll, EditError> {
        let mut best = Trial { pathing: pathing.clone(), open: self.open(pathing), fixed: Vec::new() };
        let mut batches = VecDeque::from([fixable(&best.open)]);
        for _ in 0..MOST_TRIALS {
            let Some(mut batch) = batches.pop_front() else { break };
            match self.try_fixes(&best, &batch)? {
                Some(better) => best = better,
                None if batch.len() > 1 => {
                    let later = batch.split_off(divide(&batch));
                    batches.extend([batch, later]);
                }
                None => {}
            }
        }
        best.fixed.sort_by_key(|finding| (Reverse(finding.severity), finding.code));
        Ok(FixAll {
            fixed: folded(best.fixed),
            remaining: folded(best.open),
            before: pathing.map().clone(),
            after: best.pathing.map().clone(),
        })
    }

    /// The map after these fixes and those that they call for, unless that leaves a finding that `from` lacks.
    fn try_fixes(&self, from: &Trial, batch: &[Finding]) -> Result<Option<Trial>, MapError> {
        // An earlier batch may have mended some, as their twins.
        let (mut due, mut spared) = (tally(batch), Vec::new());
        let mut batch = Vec::new();
        for finding in &from.open {
            if take_one(&mut due, place(finding)) { &mut batch } else { &mut spared }.push(finding.clone());
        }
        let mut trial = from.clone();
        for _ in 0..MOST_ROUNDS {
            if batch.is_empty() {
                break;
            }
            let mut map = trial.pathing.map().clone();
            batch.iter().flat_map(|finding| &finding.fix).try_for_each(|fix| fix.apply(&mut map))?;
            trial.pathing.update(&map);
            trial.fixed.append(&mut batch);
            trial.open = self.open(&trial.pathing);
            let mut known = tally(&fixable(&spared));
            batch = fixable(&trial.open);
            batch.retain(|finding| !take_one(&mut known, place(finding)));
        }
        // Areas merge and shift as ground is opened, so what is left is compared by kind and not by place.
        let mut allowed = BTreeMap::new();
        spared.iter().for_each(|finding| *allowed.entry(finding.kind()).or_default() += 1);
        let is_sound = batch.is_empty() && trial.open.iter().all(|left| take_one(&mut allowed, left.kind()));
        Ok(is_sound.then_some(trial))
    }
}

/// What tells a finding from others: its kind, its place, and whether it has a fix.
type Place = ((Severity, &'static str), Option<Point>, bool);

fn place(finding: &Finding) -> Place {
    (finding.kind(), finding.at, finding.fix.is_some())
}

fn tally(findings: &[Finding]) -> BTreeMap<Place, usize> {
    let mut counts = BTreeMap::new();
    findings.iter().for_each(|finding| *counts.entry(place(finding)).or_default() += 1);
    counts
}

fn take_one<K: Ord>(counts: &mut BTreeMap<K, usize>, key: K) -> bool {
    counts.get_mut(&key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

fn fixable(findings: &[Finding]) -> Vec<Finding> {
    findings.iter().filter(|finding| finding.fix.is_some()).cloned().collect()
}

/// Where to cut a batch that does harm: between two kinds if it has several, and near its middle.
fn divide(batch: &[Finding]) -> usize {
    let between_kinds = (1..batch.len()).filter(|&index| batch[index - 1].kind() != batch[index].kind());
    between_kinds.min_by_key(|index| index.abs_diff(batch.len() / 2)).unwrap_or(batch.len() / 2)
}
