//! 3.5 stat blocks. Either layout is first cut into the same labelled rows, which are then read alike.

mod attacks;
mod later;
mod rows;
mod srd;

use super::{Reading, gather, shadowdark_block};
use crate::rules::common::prelude::*;
use crate::table::Prep;

/// One creature as printed.
#[derive(Debug, Clone, Default)]
struct Printed {
    name: String,
    /// Its size and type.
    kind: String,
    /// Under the SRD's labels.
    rows: Vec<(String, String)>,
    /// Whatever follows them.
    more: Vec<String>,
    /// Text above its name that belongs to no other creature.
    above: Vec<String>,
}

fn is_size_line(line: &str) -> bool {
    pattern!(r"^(?:[A-Za-z ]{0,30} )?(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)(?:-[sS]ize)? +[A-Za-z]").is_match(line)
}

/// None if there is no 3.5 stat block in it.
pub fn read(page: &str) -> Option<Result<Reading, Refusal>> {
    let lines: Vec<&str> = page.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut printed = srd::cut(&lines);
    let mut others = later::cut(&lines);
    if printed.is_empty() {
        printed = std::mem::take(&mut others);
    }
    printed.first()?;
    let mut warnings = Vec::new();
    for other in others.iter().filter(|other| other.each("Hit Dice").next().is_some()) {
        warnings.push(format!(
            "“{}” is in another 3.5 layout than the rest, so it is kept only as notes. Import it by itself.",
            other.name
        ));
    }
    if shadowdark_block::is_in(page) {
        warnings.push("A Shadowdark stat block among the 3.5 ones is kept only as notes. Import it by itself.".into());
    }
    let each: Vec<_> = printed.iter().map(|one| rows::read(one, &mut warnings)).collect();
    let blocks = gather(each.into_iter(), &mut warnings);
    Some(blocks.map(|d20| Reading::of_prep("3.5 stat blocks", Prep { d20, ..Prep::default() }, warnings)))
}
