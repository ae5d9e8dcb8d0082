//! Simulated forum posts. Those about garlic carry a planted effect: they lean the way that its price goes in the
//! next month. Those about onions, and the views of both, are noise.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_distr::StandardNormal;

use super::prices::simulate;
use crate::market::posts::Post;
use crate::market::{Day, Every, History, Periods};
use crate::methods::classify::sigmoid;
use crate::methods::stats::generator;
use crate::store::Store;

/// How far a coming rise of 1 in logs lifts the log odds of a bullish post.
const FORESIGHT: f64 = 3.5;

/// Each crop with its Chinese name and how many posts a day it may have.
const CROPS: [(&str, &str, u32); 2] = [("garlic", "大蒜", 3), ("onion", "洋葱", 1)];

const BULLISH: &[&str] = &[
    "Frost damaged the # crop up north",
    "# arrivals fell again this morning",
    "Strong export demand for #",
    "Cold stores say # stocks are running out",
    "I doubt anyone is in a hurry, # will not fall from here",
    "Traders expect higher # prices",
    "#库存不多，看涨",
    "产区#减产，农户惜售",
];
const BEARISH: &[&str] = &[
    "Bumper # harvest on the way",
    "Weak demand for # at the wholesale market",
    "# arrivals are rising fast",
    "Plenty of # unsold in our district",
    "# prices are unlikely to recover",
    "Growers dump # as buyers stay away",
    "#供应充足，走货缓慢",
    "今年#种植面积扩大",
];
const NEUTRAL: &[&str] = &[
    "Who has a lorry for # on Friday?",
    "# prices steady this week",
    "Which # variety stores longest?",
    "今天#价格平稳",
];

pub fn add(store: &Store, first: Day, last: Day) -> anyhow::Result<()> {
    let garlic = History::new(&simulate(last + 62)[0].1).all().means(Every::Month);
    let mut posts = (first.0..=last.0).flat_map(|day| posts_of(Day(day), &garlic));
    store.import_posts(super::SOURCE, false, &|_| false, |sink| posts.try_for_each(|post| sink.post(post))).map(drop)
}

/// The same whichever days are asked for with it.
fn posts_of(day: Day, garlic: &Periods) -> Vec<Post> {
    let month = Every::Month.period(day);
    let coming = garlic.get(month + 1).zip(garlic.get(month)).map_or(0.0, |(next, now)| (next / now).ln());
    let (mut monthly, mut daily) = (generator(1 << 32 | month as u64), generator(2 << 32 | day.0 as u64));
    let mut posts = Vec::new();
    for (name, chinese, most) in CROPS {
        let [whim, buzz]: [f64; 2] = std::array::from_fn(|_| monthly.sample(StandardNormal));
        let bullish = sigmoid(0.4 * whim + if name == "garlic" { FORESIGHT * coming } else { 0.0 });
        for _ in 0..daily.random_range(0..=most) {
            let sentences = match (daily.random_bool(0.2), daily.random_bool(bullish)) {
                (true, _) => NEUTRAL,
                (_, true) => BULLISH,
                (_, false) => BEARISH,
            };
            let sentence = sentences.choose(&mut daily).copied().unwrap_or_default();
            let views = 300.0 * (0.25 * buzz + 0.6 * daily.sample::<f64, _>(StandardNormal)).exp();
            posts.push(Post {
                day: Some(day),
                text: sentence.replace('#', if sentence.is_ascii() { name } else { chinese }) + " (simulated)",
                views: Some(views as u32),
                replies: Some(views as u32 / 100),
                ..Post::default()
            });
        }
    }
    posts
}
