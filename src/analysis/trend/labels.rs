//! A series' class boundaries as they stood at each step, and the class of each outcome.

use super::timeline::Timeline;
use super::{Ahead, Class, Classes, Cuts, FixedCuts, NoCall, Question, Settings};
use crate::analysis::Outcome;

/// A call needs this many weeks or months of history.
const LEAST_SPANS: usize = 4;
/// Until a series is this many weeks or months old, its boundaries come from every step's shortest move.
const YOUNG_SPANS: usize = 12;

/// A step at which a call can be made.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub step: usize,
    pub cuts: Cuts,
}

/// For one question.
pub struct Labels<'a> {
    pub timeline: &'a Timeline<'a>,
    pub question: Question,
    pub classes: Classes,
    fixed: Option<FixedCuts>,
    /// From the step on which each scored move ended.
    history: Vec<Origin>,
}

impl<'a> Labels<'a> {
    pub fn new(timeline: &'a Timeline<'a>, settings: Settings, ahead: Ahead) -> Labels<'a> {
        let question = Question { against: settings.against, ahead };
        let mut sizes: Vec<f64> = Vec::new();
        let history = timeline.reviews().filter_map(|step| {
            let size = size(timeline, step, question)?;
            sizes.insert(sizes.partition_point(|&other| other < size), size);
            Some(Origin {
                step: timeline.target(step, question),
                cuts: Cuts::new(settings.classes, settings.cuts, &sizes)?,
            })
        });
        Labels { history: history.collect(), timeline, question, classes: settings.classes, fixed: settings.cuts }
    }

    /// With the boundaries for a call made at `step`, or why there can be no call.
    pub fn origin(&self, step: usize) -> Outcome<Origin> {
        let timeline = self.timeline;
        let known = timeline.known(step);
        let every = timeline.called();
        let has = ((step + 1) / timeline.span).min(known.len());
        if has < LEAST_SPANS {
            return Err(NoCall::TooShort { needs: LEAST_SPANS, has, every }.into());
        }
        let cuts = if step < YOUNG_SPANS * timeline.span {
            self.young_cuts(step)
        } else {
            self.history[..self.history.partition_point(|known| known.step <= step)].last().map(|known| known.cuts)
        };
        match cuts {
            Some(cuts) => Ok(Origin { step, cuts }),
            None if known.prices.iter().all(|&price| price == known.prices[0]) => Err(NoCall::NeverMoved.into()),
            None => Err(NoCall::NoMoveYet { every }.into()),
        }
    }

    fn young_cuts(&self, step: usize) -> Option<Cuts> {
        let shortest = Question { ahead: Ahead::One, ..self.question };
        let ended = (0..=step - self.timeline.span).filter_map(|earlier| size(self.timeline, earlier, shortest));
        let mut sizes: Vec<f64> = ended.map(|size| self.question.ahead.usual_move(size)).collect();
        sizes.sort_by(f64::total_cmp);
        Cuts::new(self.classes, self.fixed, &sizes)
    }

    /// The class of what followed. None if that is not known, or did not move where there is no steady class.
    pub fn class(&self, origin: Origin) -> Option<Class> {
        origin.cuts.class_of(self.timeline.change(origin.step, self.question)?)
    }
}

fn size(timeline: &Timeline, step: usize, question: Question) -> Option<f64> {
    timeline.change(step, question).map(f64::abs).filter(|&size| size > 0.0)
}
