//! The sentiment index, its posts and its classifier as tables.

use super::{Cell, Table, Tone};
use crate::analysis::sentiment::{Evaluation, Index, Judged, Ledger, Proposal};
use crate::market::posts::Lean;
use crate::row;

pub fn lean_cell(lean: Lean) -> Cell {
    Cell::Toned(lean.name().into(), Tone::of_change(f64::from(lean as i8)))
}

/// A period without posts has no bi and no read.
pub fn index_table(index: &Index) -> Table {
    let rows = index.periods.iter().map(|period| {
        let tally = period.tally;
        let [bullish, bearish, neutral] = [tally.bullish, tally.bearish, tally.neutral].map(|count| count as usize);
        let views = (tally.counted > 0).then_some(Cell::Count(tally.views as i64));
        let [bi, read] = [period.bi, period.read].map(|value| value.map(|value| Cell::Number(value, 3)));
        row![period.start, bullish, bearish, neutral, views, bi, read]
    });
    Table::new(["period", "bullish", "bearish", "neutral", "views", "bi", "read"], rows)
}

pub fn topics_table(ledger: &Ledger) -> Table {
    let rows = ledger.topics().into_iter().map(|topic| {
        let mut days = topic.days.keys().copied();
        row![&topic.name, topic.posts(), days.clone().next(), days.next_back()]
    });
    Table::new(["topic", "posts", "first", "last"], rows)
}

pub fn posts_table(posts: &[Judged]) -> Table {
    let rows = posts.iter().map(|judged| {
        let (post, score) = (&judged.post, Cell::Number(judged.verdict.score.into(), 2));
        let [views, replies] = [post.views, post.replies].map(|count| count.map(|count| count as usize));
        row![
            post.day,
            lean_cell(judged.lean()),
            judged.decided_by(),
            score,
            views,
            replies,
            judged.deciding_words(),
            &post.text
        ]
    });
    Table::new(["date", "label", "by", "score", "views", "replies", "words", "text"], rows)
}

pub fn evaluation_table(evaluation: &Evaluation) -> Table {
    let rows = evaluation.scores.iter().map(|score| {
        let [accuracy, low, high, seconds] =
            [score.accuracy, score.low, score.high, score.seconds].map(|value| Cell::Number(value, 3));
        row![&score.model, accuracy, low, high, seconds, evaluation.trained, evaluation.tested]
    });
    Table::new(["model", "accuracy", "low", "high", "seconds", "trained", "tested"], rows)
}

pub fn proposals_table(proposals: &[Proposal]) -> Table {
    let rows = proposals.iter().map(|proposal| {
        let (bullish, bearish) = (f64::from(proposal.bullish), f64::from(proposal.bearish));
        let (score, margin) = (Cell::Number(bullish.max(bearish), 3), Cell::Number((bullish - bearish).abs(), 3));
        row![&proposal.word, lean_cell(Lean::of_sign(bullish - bearish)), score, margin, proposal.uses as usize]
    });
    Table::new(["word", "label", "score", "margin", "uses"], rows)
}
