//! The sentiment index, its posts and its classifier as tables.

use super::{Cell, Table, Tone, column};
use crate::analysis::sentiment::{Evaluation, Index, Judged, Learner, PostCounts, Proposal};
use crate::catalogue::label;
use crate::market::posts::{DeskWords, Lean};
use crate::wording::sentiment as wording;

pub fn lean_cell(lean: Lean) -> Cell {
    Cell::Term(lean.name(), wording::lean(lean), Tone::of_change(f64::from(lean as i8)))
}

pub fn learner_cell(learner: Learner) -> Cell {
    let (code, label) = wording::learner_names(learner);
    Cell::Term(code, label, Tone::Plain)
}

/// A period without posts has no bi and no read.
pub fn index_table(index: &Index) -> Table {
    let figure = |value: Option<f64>| value.map(|value| Cell::Number(value, 3));
    Table::of(&index.periods)
        .column(column!(period), |period| period.start)
        .column(column!("bullish", sentiment_bullish), |period| period.tally.bullish as usize)
        .column(column!("bearish", sentiment_bearish), |period| period.tally.bearish as usize)
        .column(column!("neutral", sentiment_neutral), |period| period.tally.neutral as usize)
        .column(column!("views", sentiment_views), |period| {
            (period.tally.counted > 0).then_some(period.tally.views as usize)
        })
        .column(column!("bi", sentiment_bullishness), |period| figure(period.bi))
        .column(column!("read", sentiment_attention), |period| figure(period.read))
        .done()
}

pub fn topics_table(counts: &PostCounts) -> Table {
    Table::of(counts.topics())
        .column(column!("topic", sentiment_topic), |topic| topic.name.clone())
        .column(column!("posts", sentiment_posts), |topic| topic.posts())
        .column(column!(first), |topic| topic.days.keys().next().copied())
        .column(column!(last), |topic| topic.days.keys().next_back().copied())
        .done()
}

fn decided_by(judged: &Judged) -> Cell {
    match judged.post.label {
        Some(label) if label.by_person => Cell::Term("desk", label!(sentiment_desk), Tone::Plain),
        Some(_) => Cell::Term("file", label!(sentiment_file), Tone::Plain),
        None => Cell::Term("classifier", label!(sentiment_classifier), Tone::Plain),
    }
}

/// "frost +, glut -"
pub fn deciding_words(judged: &Judged) -> String {
    let signed = |(word, weight): &(String, f32)| format!("{word} {}", if *weight > 0.0 { '+' } else { '-' });
    judged.words.iter().map(signed).collect::<Vec<_>>().join(", ")
}

pub fn posts_table(posts: &[Judged]) -> Table {
    Table::of(posts)
        .column(column!(date), |judged| judged.post.day)
        .column(column!("label", sentiment_label), |judged| lean_cell(judged.lean()))
        .column(column!("by", sentiment_by), |judged| decided_by(judged))
        .column(column!("score", sentiment_score), |judged| Cell::Number(judged.verdict.score.into(), 2))
        .column(column!("views", sentiment_views), |judged| judged.post.views.map(|views| views as usize))
        .column(column!("replies", sentiment_replies), |judged| judged.post.replies.map(|replies| replies as usize))
        .column(column!("words", sentiment_words), |judged| deciding_words(judged))
        .column(column!(text), |judged| judged.post.text.clone())
        .done()
}

/// Posts set aside, with the numbers that bring them back.
pub fn adverts_table(posts: &[Judged]) -> Table {
    Table::of(posts)
        .column(column!("post", sentiment_post), |judged| judged.id.to_string())
        .column(column!(date), |judged| judged.post.day)
        .column(column!(text), |judged| judged.post.text.clone())
        .done()
}

pub fn evaluation_table(evaluation: &Evaluation) -> Table {
    Table::of(&evaluation.scores)
        .column(column!(model), |score| learner_cell(score.learner))
        .column(column!("accuracy", sentiment_accuracy), |score| Cell::Number(score.accuracy, 3))
        .column(column!(low), |score| Cell::Number(score.low, 3))
        .column(column!(high), |score| Cell::Number(score.high, 3))
        .column(column!("seconds", sentiment_seconds), |score| Cell::Number(score.seconds, 3))
        .column(column!("trained", sentiment_trained), |_| evaluation.trained)
        .column(column!("tested", sentiment_tested), |_| evaluation.tested)
        .done()
}

pub fn proposals_table(proposals: &[Proposal]) -> Table {
    let lead = |proposal: &Proposal| f64::from(proposal.bullish - proposal.bearish);
    Table::of(proposals)
        .column(column!("word", sentiment_word), |proposal| proposal.word.clone())
        .column(column!("label", sentiment_label), |proposal| lean_cell(Lean::of_sign(lead(proposal))))
        .column(column!("score", sentiment_score), |proposal| {
            Cell::Number(proposal.bullish.max(proposal.bearish).into(), 3)
        })
        .column(column!("margin", sentiment_margin), |proposal| Cell::Number(lead(proposal).abs(), 3))
        .column(column!("uses", sentiment_uses), |proposal| proposal.uses as usize)
        .done()
}

/// The words that lean by themselves, and then the desk's keywords.
pub fn lexicon_table(listed: &[(String, f32)], desk: &DeskWords) -> Table {
    struct Word<'a> {
        word: &'a str,
        weight: Option<f64>,
        product: Option<&'a str>,
    }
    let listed = listed.iter().map(|(word, weight)| Word {
        word,
        weight: Some((f64::from(*weight) * 100.0).round() / 100.0),
        product: None,
    });
    let keywords = desk.keywords.iter().map(|(word, product)| Word { word, weight: None, product: Some(product) });
    let source = |word: &Word| match word.product.is_some() || desk.leaning.iter().any(|(own, _)| own == word.word) {
        true => Cell::Term("desk", label!(sentiment_desk), Tone::Plain),
        false => Cell::Term("built-in", label!(sentiment_built_in), Tone::Plain),
    };
    Table::of(listed.chain(keywords))
        .column(column!("word", sentiment_word), |word| word.word)
        .column(column!("label", sentiment_label), |word| word.weight.map(|weight| lean_cell(Lean::of_sign(weight))))
        .column(column!("weight", sentiment_weight), |word| word.weight.map(|weight| Cell::Number(weight, 1)))
        .column(column!(source), source)
        .column(column!(product), |word| word.product)
        .done()
}
