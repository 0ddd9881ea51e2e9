//! What each screen was last shown, and so what it must be told. A section is worked out once for all who share it.

use super::{Change, Section, Table, Update};
use crate::rules::common::{library, log::Viewer, part::Field};
use json_patch::Patch;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// A section, and a viewer who stands for all that see it the same way.
type Pane = (Section, Viewer);

fn pane(section: Section, viewer: Viewer) -> Pane {
    match (section, viewer) {
        (Section::Room | Section::Sheets, _) | (Section::Scene, Viewer::Player(_)) => (section, Viewer::Display),
        _ => (section, viewer),
    }
}

fn draw(table: &Table, present: &BTreeSet<Viewer>, (section, viewer): Pane) -> Value {
    match section {
        Section::Room => json!(table.room(present)),
        Section::Own => json!(table.own(viewer)),
        Section::Desk => json!(table.desk()),
        Section::Scene => table.game.scene(viewer == Viewer::Gm),
        Section::Sheets => table.game.sheets(),
        Section::Private => table.game.private(&table.seating, viewer),
        Section::Gm => table.game.behind_the_screen(),
        Section::Prep => table.game.prep(),
        Section::Charts => json!(library::views(table.game.charts())),
    }
}

pub struct Screens {
    table: Table,
    present: BTreeSet<Viewer>,
    shown: BTreeMap<Pane, Value>,
}

impl Screens {
    pub fn new(table: Table) -> Screens {
        Screens { table, present: BTreeSet::new(), shown: BTreeMap::new() }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn present(&self) -> &BTreeSet<Viewer> {
        &self.present
    }

    pub fn sections_for(&mut self, viewer: Viewer) -> BTreeMap<Section, Value> {
        let mut shown = |pane| self.shown.entry(pane).or_insert_with(|| draw(&self.table, &self.present, pane)).clone();
        Section::all_for(viewer).iter().map(|section| (*section, shown(pane(*section, viewer)))).collect()
    }

    /// Moves on to the changed table. Those of `watching` who see no difference get no update.
    pub fn show(&mut self, change: Change, watching: &BTreeSet<Viewer>) -> BTreeMap<Viewer, Update> {
        let before = std::mem::replace(&mut self.table, change.table);
        let same_prep = self.table.game.has_same_prep(&before.game);
        let same_charts = self.table.game.charts().changed(Some(before.game.charts())).is_empty();
        let mut updates = self.redraw(watching, |section| match section {
            Section::Prep => !same_prep,
            Section::Charts => !same_charts,
            _ => true,
        });
        for (viewer, update) in &mut updates {
            update.log = change.records.iter().filter_map(|record| record.shown_to(*viewer, false)).collect();
            let seen = change.struck.iter().filter(|(mark, _)| mark.1.includes(*viewer));
            update.struck = seen.map(|(mark, struck)| (mark.0, *struck)).collect();
        }
        updates.retain(|_, update| *update != Update::default());
        updates
    }

    pub fn show_presence(
        &mut self,
        present: BTreeSet<Viewer>,
        watching: &BTreeSet<Viewer>,
    ) -> BTreeMap<Viewer, Update> {
        self.present = present;
        let mut updates = self.redraw(watching, |section| section == Section::Room);
        updates.retain(|_, update| *update != Update::default());
        updates
    }

    fn redraw(&mut self, watching: &BTreeSet<Viewer>, stale: impl Fn(Section) -> bool) -> BTreeMap<Viewer, Update> {
        let panes_of = |viewer: Viewer| Section::all_for(viewer).iter().map(move |section| pane(*section, viewer));
        let watched: BTreeSet<Pane> = watching.iter().copied().flat_map(panes_of).collect();
        self.shown.retain(|pane, _| watched.contains(pane));
        let mut patches: BTreeMap<Pane, Patch> = BTreeMap::new();
        for (pane, shown) in self.shown.iter_mut().filter(|(pane, _)| stale(pane.0)) {
            let fresh = draw(&self.table, &self.present, *pane);
            if fresh != *shown {
                patches.insert(*pane, json_patch::diff(shown, &fresh));
                *shown = fresh;
            }
        }
        let update = |viewer| Update {
            patches: panes_of(viewer).filter_map(|pane| Some((pane.0, patches.get(&pane)?.clone()))).collect(),
            ..Update::default()
        };
        watching.iter().map(|viewer| (*viewer, update(*viewer))).collect()
    }
}
