use crate::evening::*;
use app::rules::common::article::{Article, Block};
use app::rules::common::search::Sort;
use app::rules::engine::anchor::Anchor;
use app::rules::{d20, shadowdark};

fn articles(game: &Game) -> Vec<Article> {
    game.reference().into_iter().flat_map(|chapter| chapter.articles).collect()
}

#[test]
fn every_topic_has_one_article_and_its_rolls_can_be_made() {
    let topics: [Vec<Anchor>; 2] = [
        shadowdark::reference::Topic::ALL.iter().map(|topic| (*topic).into()).collect(),
        d20::reference::Topic::ALL.iter().map(|topic| (*topic).into()).collect(),
    ];
    for (&rules, topics) in RuleSet::ALL.iter().zip(topics) {
        let mut e = Harness::<()>::around(rules, false);
        e.seed = Some(1);
        let all = articles(&e.table.game);
        assert!(all.len() == topics.len() && topics.iter().all(|topic| all.iter().any(|it| it.anchor == *topic)));
        for article in all {
            let ragged = |block: &Block| matches!(block, Block::Table { head, rows } if rows.iter().any(|row| row.len() != head.len()));
            assert!(!article.gist.is_empty() && !article.blocks.iter().any(ragged), "{}", article.title);
            for index in 0..article.rolls.len() {
                e.gm(table::Command::RollFor { rule: article.anchor.clone(), index });
                assert_eq!(e.log.last().unwrap().0.rule.as_ref(), Some(&article.anchor));
            }
        }
    }
}

#[test]
fn the_reference_marks_rulings_and_this_tables_settings() {
    let mut e = Evening::new();
    let changed = |e: &Evening| {
        let blocks = articles(&e.table.game).into_iter().flat_map(|article| article.blocks);
        blocks.filter(|block| matches!(block, Block::Setting { changed: true, .. })).count()
    };
    assert_eq!(changed(&e), 0);
    let all = HouseRule::ALL
        .iter()
        .map(|it| Setting::Rule(*it, false))
        .chain(Variant::ALL.iter().map(|it| Setting::Variant(*it, true)));
    for setting in all {
        let before = changed(&e);
        assert!(changed(e.gm(setting.clone())) > before, "{setting:?} isn't shown");
    }
    let horror = articles(&e.table.game).into_iter().filter(|article| article.title.contains("Horror"));
    assert!(horror.flat_map(|article| article.blocks).any(|block| matches!(block, Block::Ruling(_))));
}

#[test]
fn log_entries_name_their_rule() {
    let (mut e, ada) = alone(fighter());
    e.gm(CrawlAct::Start(None)).gm(Command::Damage { who: vec![ada], amount: Expr::flat(10) });
    let rule = |title: &str| {
        let anchor = e.log.iter().find(|(record, _)| record.title.contains(title)).unwrap().0.rule.clone();
        articles(&e.table.game).into_iter().find(|article| Some(&article.anchor) == anchor.as_ref()).unwrap().title
    };
    assert_eq!([rule("The crawl begins"), rule("gains exhaustion")], ["Crawling Clock", "Exhaustion"]);
}

#[test]
fn search_finds_rules_actions_and_characters_as_one_types() {
    let mut e = Evening::sample();
    let (player, quill) = (e.seat("Pia"), e.world().creatures.ids()[1]);
    e.send(player, SeatAct::Claim(quill));
    let first = |typed| (e.find(player, typed).sort, e.find(player, typed).title);
    assert_eq!(first("spellb"), (Sort::Rule, "Spellburn".into()));
    assert_eq!(first("hesp"), (Sort::Character, "Hesper".into()));
    assert_eq!(first("cinder"), (Sort::Action, "Cinder Dart".into()));
    assert_eq!(first("4d6dl1"), (Sort::Dice, "4d6dl1".into()));
    assert!(e.find(player, "hesp").offers.is_empty() && e.find(player, "hesp").links.len() == 1);
    assert!(["tollmother", "belfry"].iter().all(|secret| e.table.search(player, secret, None).is_empty()));
    assert_eq!(e.dice(&[10]).find_and_do(player, "dex check").verdict(), "11");
    assert_eq!(Harness::<()>::around(RuleSet::D20, true).find(GM, "aoo").sort, Sort::Rule);
}
