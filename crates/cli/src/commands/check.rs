//! `highground check`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::ArgGroup;
use highground::edit::checks::{Checks, Finding, Severity};
use highground::prelude::*;
use serde_json::json;

use crate::files::Overwrite;
use crate::pack_choice::PackChoice;
use crate::report::{Report, printable};
use crate::values;

/// Metres between a place that is typed and the finding that it means, at most.
const NEAR: Fixed = Fixed::whole(8);

/// List what is wrong with a map; the exit code is 1 if that makes it unplayable
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("edits").args(["fix", "accept", "reopen"]).multiple(true),
    after_help = "Examples:
  highground check valley.rtsmap
  highground check valley.rtsmap --fix -o mended.rtsmap
  highground check valley.rtsmap --accept ground-unreached@96,40"
)]
pub struct Check {
    /// The map to check
    map: PathBuf,
    /// Make every fix that is safe, and save the map
    #[arg(long)]
    fix: bool,
    /// Save in the map that the findings with this code are intended, or the one nearest to a place
    #[arg(long, value_name = "CODE[@X,Z]", value_parser = choice)]
    accept: Vec<Choice>,
    /// Stop accepting the findings with this code, and save the map
    #[arg(long, value_name = "CODE")]
    reopen: Vec<String>,
    /// Write here, and leave the map as it is
    #[arg(short, long, value_name = "OUT", requires = "edits")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone)]
struct Choice {
    code: String,
    near: Option<Point>,
}

fn choice(text: &str) -> Result<Choice, String> {
    let (code, place) = text.split_once('@').map_or((text, None), |(code, place)| (code, Some(place)));
    Ok(Choice { code: code.into(), near: place.map(values::pair).transpose()?.map(Point::from) })
}

impl Choice {
    fn among<'a>(&self, findings: &'a [Finding]) -> anyhow::Result<Vec<&'a Finding>> {
        let all = findings.iter().flat_map(Finding::parts);
        let mut chosen: Vec<_> =
            all.filter(|finding| finding.code.eq_ignore_ascii_case(&self.code)).collect();
        if let Some(near) = self.near {
            chosen.retain(|finding| finding.at.is_some_and(|at| near.is_within(NEAR, at)));
            chosen.sort_by_key(|finding| finding.at.map(|at| near.distance_squared(at)));
            chosen.truncate(1);
        }
        if chosen.is_empty() {
            let place = self.near.map(|near| format!(" within {NEAR} m of {near}")).unwrap_or_default();
            bail!("there is no finding {:?}{place} to accept", self.code);
        }
        Ok(chosen)
    }
}

impl Check {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<(Report, ExitCode)> {
        if let Some(output) = &self.output {
            self.overwrite.check(output)?;
        }
        let (map, pack) = pack.load_with_map(&self.map)?;
        let (checks, name) = (Checks::default(), self.map.display().to_string());
        let (mut document, mut pathing) = (Document::new(map.clone()), Pathing::new(&map, pack));
        self.review(&checks, &mut document, &mut pathing).context(name.clone())?;
        let (fixed, findings) = if self.fix {
            let fix_all = checks.fix_all(&pathing).context(name.clone())?;
            fix_all.apply(&mut document)?;
            pathing.update(document.map());
            (fix_all.fixed, fix_all.remaining)
        } else {
            (Vec::new(), checks.run(&pathing))
        };
        let accepted = checks.accepted(&pathing);

        let mut lines: Vec<_> = fixed.iter().map(fixed_line).collect();
        lines.extend(findings.iter().map(|finding| match &finding.fix {
            Some(_) if self.fix => format!("{finding} [not fixed: that would bring a new finding]"),
            Some(fix) => format!("{finding} [--fix: {}]", fix.description()),
            None => finding.to_string(),
        }));
        let mut verdict = format!("{name}: {}", summary(&findings));
        if !accepted.is_empty() {
            verdict += &format!("; {} accepted", accepted.iter().flat_map(Finding::parts).count());
        }
        if document.has_unsaved_changes() || self.output.is_some() {
            let output = self.output.as_ref().unwrap_or(&self.map);
            document.map().save(output)?;
            verdict += &format!("; wrote {}", output.display());
        }
        let text = lines.iter().chain([&verdict]).map(|line| printable(line) + "\n").collect();
        let json = json!({"findings": findings, "fixed": fixed, "accepted": accepted});
        Ok((Report { text, json }, exit_code(&findings)))
    }

    /// Reopens findings and accepts others.
    fn review(&self, checks: &Checks, document: &mut Document, pathing: &mut Pathing) -> anyhow::Result<()> {
        for code in &self.reopen {
            let mut accepted = document.map().info().accepted_findings.clone();
            if accepted.extract_if(.., |each| each.code.eq_ignore_ascii_case(code)).count() == 0 {
                bail!("it accepts no finding {code:?}");
            }
            document.edit("Reopen", |map| map.edit_info(|info| info.accepted_findings = accepted))?;
            pathing.update(document.map());
        }
        if !self.accept.is_empty() {
            // Accepting again what is accepted already is no mistake.
            let findings = [checks.run(pathing), checks.accepted(pathing)].concat();
            let chosen: anyhow::Result<Vec<_>> =
                self.accept.iter().map(|choice| choice.among(&findings)).collect();
            let chosen = chosen?.concat();
            document.edit("Accept", |map| Finding::accept_all(chosen, map))?;
            pathing.update(document.map());
        }
        Ok(())
    }
}

fn fixed_line(finding: &Finding) -> String {
    let place = finding.at.map(|at| format!(" at {at}")).unwrap_or_default();
    let change = finding.fix.as_ref().map(|fix| fix.description()).unwrap_or_default();
    format!("fixed {}{place}: {change}", finding.code)
}

/// Such as `1 error, 3 warnings`.
pub fn summary(findings: &[Finding]) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(|severity| {
        let count = findings.iter().flat_map(Finding::parts).filter(|it| it.severity == severity).count();
        (count > 0).then(|| format!("{count} {severity}{}", if count == 1 { "" } else { "s" }))
    });
    Some(counts.collect::<Vec<_>>().join(", "))
        .filter(|text| !text.is_empty())
        .unwrap_or("no findings".into())
}

pub fn exit_code(findings: &[Finding]) -> ExitCode {
    ExitCode::from(u8::from(findings.iter().any(|finding| finding.severity == Severity::Error)))
}
