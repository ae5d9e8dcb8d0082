//! The untrained reading of sentences about farm produce. These examples are model-labelled.

use cropdesk::analysis::sentiment::Judge;
use cropdesk::export::sentiment::deciding_words;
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
    let judged = Judge::new(&DeskWords::default()).explain(1, Post::default(), "Onion Arrivals fall; no glut");
    assert_eq!(deciding_words(&judged), "Arrivals fall +, no glut +");
}

#[test]
fn two_prices_give_the_move_between_them() {
    assert_all(
        Lean::Bullish,
        "Potato went from Rs 40 to Rs 65
         Garlic is ₹1,250 today against ₹980 last week
         Last week $1.10, now $1.35
         Onion was Rs 30-35 yesterday and is Rs 40-45 today
         Wheat stocks went from 12 to 9 million tonnes
         Onion up Rs 10 from Rs 40
         昨天九毛，今天一块二
         蒜价从4块2到了十二块",
    );
    assert_all(
        Lean::Bearish,
        "Carrots at Rs 55, from Rs 90
         Tomato was 2,50 euros and is 1,90 euros now
         大葱价格从每斤5元降到2元
         上周两块一斤，今天1块8",
    );
    assert_all(
        Lean::Neutral,
        "Onion prices range from Rs 40 to Rs 65
         Onion Rs 40, potato Rs 25
         The market is open from 5 to 11
         Onion prices from 2019 to 2023
         Onion was Rs 2,000 a quintal and is Rs 20 a kg
         昨天两块，今天还是两块",
    );
}

#[test]
fn a_threat_or_a_barrier_turns_round_when_it_passes() {
    assert_all(
        Lean::Bullish,
        "Drought cuts yields
         The drought has not eased
         The glut is over
         Government lifts ban on onion exports
         Duty on rice imports raised
         India bans onion exports, Bangladesh worried
         滞销得到缓解",
    );
    assert_all(
        Lean::Bearish,
        "Drought eases
         Government bans onion exports
         Government hikes export duty on onions
         Import duty on wheat cut
         旱情解除",
    );
}

#[test]
fn advice_questions_and_companies_say_nothing() {
    assert_all(
        Lean::Neutral,
        "How to protect seedlings from frost
         Will garlic prices rise?
         Apple shares plunge
         大蒜高产栽培技术
         蒜价还会涨吗
         苹果股价大跌",
    );
    assert_all(Lean::Bullish, "Why are onion prices soaring?\nApple prices soar\nHow to cope as onion prices soar");
}

#[test]
fn adverts_are_told_from_market_news_that_ends_like_one() {
    let judge = Judge::new(&DeskWords::default());
    let adverts = [
        "Click here for tips!",
        "大蒜代办 电话13812345678",
        "Best price, order now",
        "加微信看行情",
        "明天必涨，免费荐股",
    ];
    assert_eq!(adverts.map(|text| judge.is_advert(text)), [true; 5]);
    let reports = include_str!("farm/adverts.csv").lines().skip(1).map(|line| &line[11..]);
    let others = [
        "Onions fall https://www.example.org/news",
        "欢迎讨论蒜价",
        "Prices up 13812345678",
        "今日大蒜2.5元，电话13812345678",
    ];
    assert_eq!(reports.chain(others).find(|text| judge.is_advert(text)), None);
}

proptest! {
    #![proptest_config(crate::support::cases(200))]
    #[test]
    fn any_text_has_a_score_that_ignores_letter_case(text in "(up|not|supply|as|, |。|涨|不|但是|库存|from|to|Rs|块|五|十|4|0|昨天|onion|duty|import|[ .'İß]|\\PC){0,30}") {
        static JUDGE: std::sync::LazyLock<Judge> = std::sync::LazyLock::new(|| Judge::new(&DeskWords::default()));
        let judged = JUDGE.explain(1, Post::default(), &text);
        prop_assert!(judged.verdict.score.abs() <= 1.0 && judged.words.iter().all(|word| text.contains(&word.0)));
        let text = text.replace('.', "");
        prop_assert_eq!(JUDGE.verdict(&text), JUDGE.verdict(&text.to_ascii_uppercase()));
    }
}
