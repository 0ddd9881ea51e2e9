//! The GM's long lists come a page at a time.

use crate::evening::*;
use app::import;
use app::rules::common::listing::{List, Query};

fn with_beasts(count: usize) -> Evening {
    let mut e = Evening::new();
    let block = |number| {
        format!(
            "Beast {:04}\nAC 10, HP 5, ATK 1 bite +1 (1d4), MV near, S +0, D +0, C +0, I +0, W +0, Ch +0, AL N, LV 1\nLore. {}\n\n",
            number,
            "It is long in the telling. ".repeat(40)
        )
    };
    let text: String = (0..count).rev().map(block).collect();
    e.import(GM, import::read(text.as_bytes(), "").unwrap(), None).unwrap();
    e
}

#[test]
fn the_gms_view_is_no_larger_for_a_large_bestiary() {
    let (small, large) = (with_beasts(20), with_beasts(2000));
    assert_eq!(large.world().bestiary.count(), 2000);
    assert!(large.seen_by(GM).len() < small.seen_by(GM).len() + 100);
}

#[test]
fn a_list_is_sorted_filtered_and_paged() {
    let e = with_beasts(45);
    let page = |filter: &str, from| {
        let page = e.table.game.page(List::Bestiary, &Query { filter: filter.into(), from });
        (page.rows.first().map(|row| row.name.clone()), page.rows.len(), page.total)
    };
    assert_eq!(page("", 0), (Some("Beast 0000".into()), 20, 45));
    assert_eq!(page("", usize::MAX), (Some("Beast 0040".into()), 5, 45));
    assert_eq!(page("003 BEAST", 0), (Some("Beast 0003".into()), 11, 11));
    assert_eq!(page("dragon", 20), (None, 0, 0));
    let id = e.table.game.page(List::Bestiary, &Query::default()).rows[0].id;
    assert!(e.table.game.entry(List::Bestiary, id).unwrap()["notes"].as_str().unwrap().contains("long in the telling"));
}

#[test]
fn numbers_in_names_sort_by_their_value() {
    let mut e = Evening::new();
    for title in ["Rat 10", "Rat 9", "Rat"] {
        e.gm(PrepAct::SaveBeast(None, block(title, 10, 4, "").into()));
    }
    let rows = e.table.game.page(List::Bestiary, &Query::default()).rows;
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.name.as_str())), ["Rat", "Rat 9", "Rat 10"]);
}
