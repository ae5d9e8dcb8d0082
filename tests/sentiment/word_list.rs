//! The untrained reading of sentences about farm produce. These examples are model-labelled.

use cropdesk::analysis::sentiment::{Judge, is_advert};
use cropdesk::market::posts::{DeskWords, Lean, Post};
use proptest::prelude::*;

fn assert_all(lean: Lean, texts: &str) {
    let judge = Judge::new(&DeskWords::default());
    let wrong: Vec<_> = texts.lines().map(str::trim).filter(|text| judge.verdict(text).lean != lean).collect();
    assert!(wrong.is_empty(), "not {lean}: {wrong:#?}");
}

#[test]
fn bad_news_for_the_crop_is_bullish() {
    assert_all(
        Lean::Bullish,
        "Frost ruins the crop
         Onion arrivals fall sharply at Lasalgaon
         Low supply pushes up quotes to record levels
         Tomato prices double after heavy rain
         Poor harvest expected this year
         Garlic stocks are running out
         Strong export demand for ginger
         Prices will not fall before the festival
         Despite the bumper harvest, potato prices rise
         Garlic snaps five-day losing streak
         Drought cuts maize yields
         Vegetables get dearer as supplies dry up
         POTATO PRICES SOARING
         霜冻导致大蒜减产
         今年库存不多
         蒜你狠又来了
         上市量明显减少
         出口需求旺盛
         价格不会跌
         蒜农惜售，货源偏紧
         虽然丰收，但是价格还在涨
         高麗菜價格飆漲
         种植面积大幅下降",
    );
}

#[test]
fn plenty_is_bearish() {
    assert_all(
        Lean::Bearish,
        "Bumper harvest floods the market
         Onion arrivals rise
         Weak demand for garlic
         Record crop expected
         Prices are unlikely to recover
         Farmers dump tomatoes as prices crash
         Cold stores report ample stocks
         No shortage of onions, says the minister
         Prices ease on higher supplies
         Good weather boosts production
         Garlic is down 5% as the dollar rises
         大蒜丰收，卖不动
         库存增加
         供应充足，走货缓慢
         价格不会上涨
         蒜价涨不动了
         新蒜大量上市
         今年种植面积扩大
         客商少，需求不旺
         菜價下跌",
    );
}

#[test]
fn no_move_is_neutral() {
    assert_all(
        Lean::Neutral,
        "Does anyone know a good transporter?
         Onion prices steady as arrivals rise
         The market is closed on Monday
         Green onion and red potato sold here
         今天大蒜价格平稳
         请问大家金乡怎么走
         西红柿和绿豆",
    );
}

#[test]
fn the_desk_s_words_overrule_the_list() {
    let leaning =
        vec![("teji".into(), Lean::Bullish), ("frost".into(), Lean::Neutral), ("冷库爆满".into(), Lean::Bearish)];
    let judge = Judge::new(&DeskWords { leaning, keywords: Vec::new() });
    let leans =
        ["Teji in garlic", "no teji today", "Frost Ltd opens", "金乡冷库爆满"].map(|text| judge.verdict(text).lean);
    assert_eq!(leans, [Lean::Bullish, Lean::Bearish, Lean::Neutral, Lean::Bearish]);
}

#[test]
fn the_deciding_words_are_quoted_as_written() {
    let post = Post { text: "Onion Arrivals fall; no glut".into(), ..Post::default() };
    assert_eq!(Judge::new(&DeskWords::default()).explain(1, post).deciding_words(), "Arrivals fall +, no glut +");
}

#[test]
fn adverts_are_told_from_news_with_links() {
    assert!(
        ["Click here for tips!", "大蒜代办 电话13812345678", "Best price, order now", "加微信看行情"]
            .into_iter()
            .all(is_advert)
    );
    assert!(
        !["Onions fall https://www.example.org/news", "欢迎讨论蒜价", "Prices up 13812345678"]
            .into_iter()
            .any(is_advert)
    );
}

proptest! {
    #![proptest_config(crate::support::cases(200))]
    #[test]
    fn any_text_has_a_score_that_ignores_letter_case(text in "(up|not|supply|as|, |。|涨|不|但是|库存|[ .'İß]|\\PC){0,30}") {
        static JUDGE: std::sync::LazyLock<Judge> = std::sync::LazyLock::new(|| Judge::new(&DeskWords::default()));
        let judged = JUDGE.explain(1, Post { text: text.clone(), ..Post::default() });
        prop_assert!(judged.verdict.score.abs() <= 1.0 && judged.words.iter().all(|word| text.contains(&word.0)));
        let text = text.replace('.', "");
        prop_assert_eq!(JUDGE.verdict(&text), JUDGE.verdict(&text.to_ascii_uppercase()));
    }
}
