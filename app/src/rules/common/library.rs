//! The table's own charts: keeping them, and checking them as a set.

use super::chart::Chart;
use super::consult::{self, Piece};
use super::id::ids;
use super::play::{Outcome, Play, World};
use super::prelude::*;
use super::revision::merge_by_field;
use super::shelf::Shelf;
use crate::dice::Formula;
use std::collections::{BTreeMap, BTreeSet};

ids!(ChartId);

const MOST_CHARTS: usize = 500;

pub type Library = Shelf<ChartId, NamedChart>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NamedChart {
    pub name: Name,
    /// With none, those that span its rows.
    pub dice: Option<Formula>,
    pub rows: Chart,
    #[serde(default)]
    pub notes: Notes,
    /// Players may find and roll it.
    #[serde(default)]
    pub shared: bool,
}

merge_by_field!(NamedChart { whole: name, dice, shared; merged: rows, notes });

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChartAct {
    /// With a total, real dice were rolled.
    Roll {
        chart: ChartId,
        secret: bool,
        total: Option<i32>,
    },
    /// With no id, a new one.
    Save(Option<ChartId>, Box<Revision<NamedChart>>),
    Delete(ChartId),
}

/// A chart in the GM's list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChartView {
    pub id: ChartId,
    pub name: String,
    pub detail: String,
    pub flaws: Vec<String>,
    pub rolls: Vec<Offer>,
}

impl From<ChartAct> for Order {
    fn from(act: ChartAct) -> Order {
        Order::to("chart", &act)
    }
}

impl NamedChart {
    pub fn new(name: Name, dice: Option<Formula>, rows: Chart) -> NamedChart {
        NamedChart { name, dice, rows, notes: Notes::default(), shared: false }
    }

    pub fn formula(&self) -> Result<Formula, Refusal> {
        Ok(self.dice.clone().map_or_else(|| Formula::try_from(&self.rows.dice()), Ok)?)
    }

    pub fn summary(&self) -> String {
        let dice = self.formula().map_or(String::new(), |dice| dice.to_string());
        format!("{dice} · {}", counted(self.rows.rows().len() as i32, "row", "rows"))
    }

    pub fn flaws(&self) -> Vec<String> {
        let total = |face: fn(Die) -> i32| Some(self.formula().ok()?.roll(&mut { face }).ok()?.total as i32);
        let ends = total(|_| 1).zip(total(Die::sides)).filter(|(least, most)| least <= most);
        let (least, most) = ends.map_or(self.rows.span(), |(least, most)| (least.max(-99_999), most.min(99_999)));
        // A d66 is two d6s read as tens and units.
        let by_digits =
            (least, most) == (11, 66) && self.dice.as_ref().is_some_and(|dice| dice.reading().contains('×'));
        self.rows.flaws((least, most), |total| !by_digits || (1..=6).contains(&(total % 10)))
    }

    /// The names that its rows call, in lower case.
    fn calls(&self) -> BTreeSet<String> {
        let pieces =
            self.rows.rows().iter().filter(|row| row.text.contains("[[")).flat_map(|row| consult::pieces(&row.text));
        pieces
            .filter_map(|piece| if let Piece::Call(name) = piece { Some(name.to_lowercase()) } else { None })
            .collect()
    }

    pub fn rolls(&self, chart: ChartId, viewer: Viewer) -> Vec<Offer> {
        let roll = |label, secret| Offer::new(label, ChartAct::Roll { chart, secret, total: None });
        vec![roll("Roll", false), roll(if viewer == Viewer::Gm { "In secret" } else { "In private" }, true)]
    }
}

pub fn named<'a>(library: &'a Library, name: &str) -> Option<(ChartId, &'a NamedChart)> {
    library.iter().find(|(_, chart)| chart.name.is(name))
}

pub fn views(library: &Library) -> Vec<ChartView> {
    let key = |chart: &NamedChart| chart.name.key();
    let calls: BTreeMap<String, BTreeSet<String>> = library.iter().map(|(_, it)| (key(it), it.calls())).collect();
    let loops = |start: &String| {
        let (mut seen, mut ahead) = (BTreeSet::new(), vec![start]);
        while let Some(name) = ahead.pop() {
            ahead.extend(calls.get(name).into_iter().flatten().filter(|called| seen.insert(*called)));
        }
        seen.contains(start)
    };
    let view = |(id, chart): (ChartId, &NamedChart)| {
        let (own, mut flaws) = (key(chart), chart.flaws());
        let missing = calls.get(&own).into_iter().flatten().filter(|called| !calls.contains_key(*called));
        flaws.extend(missing.take(3).map(|name| format!("It calls “{name}”, and no chart has that name.")));
        flaws.extend(
            loops(&own).then(|| "A loop: it can call itself. A roll stops at a row that it has been to.".into()),
        );
        ChartView {
            id,
            name: chart.name.to_string(),
            detail: chart.summary(),
            flaws,
            rolls: chart.rolls(id, Viewer::Gm),
        }
    };
    let mut views: Vec<ChartView> = library.iter().map(view).collect();
    views.sort_by_key(|view| view.name.to_lowercase());
    views
}

/// With no id, it takes the place of any chart of that name.
pub fn keep<W: World>(play: &mut Play<W>, id: Option<ChartId>, chart: NamedChart) -> Outcome {
    require(!chart.rows.is_empty(), "A chart needs at least one row.")?;
    let id = id.or(named(play.world.charts(), chart.name.as_str()).map(|(id, _)| id)).unwrap_or_else(|| play.id());
    play.world.charts_mut().insert(id, chart);
    Ok(at_most(play.world.charts().count(), MOST_CHARTS, "charts")?)
}

pub fn handle<W: World>(play: &mut Play<W>, act: &ChartAct) -> Outcome {
    let (sender, library) = (play.sender(), play.world.charts().clone());
    // To a player, a chart that isn't shared is the same as one that doesn't exist.
    let find = |id| library.get(id).filter(|it| it.shared || sender == Viewer::Gm).ok_or(Refusal::gone("chart"));
    require(sender == Viewer::Gm || matches!(act, ChartAct::Roll { .. }), GM_ONLY)?;
    let record = match act {
        ChartAct::Roll { chart, secret, total } => {
            let chart = find(*chart)?;
            let secret = *secret || play.is_secret();
            let (lines, total) = consult::roll(play, chart, *total, !secret)?;
            let record = Record { lines, ..Record::new(chart.name.as_str()) }.verdict(Tone::Dread, total.to_string());
            if secret { record.to(Audience::of(sender)) } else { record }
        }
        ChartAct::Save(id, revision) => {
            let chart = revision.onto(id.map(find).transpose()?.cloned(), play)?;
            let rival = named(&library, chart.name.as_str()).is_some_and(|(other, _)| Some(other) != *id);
            require(!rival, format!("There is already a chart named {}.", chart.name))?;
            keep(play, *id, chart.clone())?;
            chart
                .flaws()
                .into_iter()
                .fold(Record::new(format!("Chart saved: {}", chart.name)), Record::line)
                .to(Audience::GmOnly)
        }
        ChartAct::Delete(id) => {
            play.world.charts_mut().remove(*id);
            Record::new(format!("Chart deleted: {}", find(*id)?.name)).to(Audience::GmOnly)
        }
    };
    play.log(record);
    Ok(())
}
