//! Divides a text among the things that it names, so that "onions soar while potatoes crash" leans both ways.

use std::ops::Range;

use super::reading::Force;
use super::{Lexicon, Reading, Text};

/// The words about some of a text's mentions.
pub struct Passage<'a> {
    /// Places in the list of mentions.
    pub mentions: Range<usize>,
    pub words: &'a str,
}

impl Lexicon {
    /// `mentions` are runs of tokens, in order. Those with nothing said between them share a passage, as in "onions
    /// and garlic soar". A passage runs from the start of its clause to the start of the next passage.
    pub fn passages<'a>(&self, text: &Text<'a>, reading: &Reading, mentions: &[Range<usize>]) -> Vec<Passage<'a>> {
        let links: Vec<usize> = self.hits(text).iter().filter(|hit| hit.divides()).map(|hit| hit.span.end).collect();
        let mut said: Vec<usize> =
            reading.cues.iter().filter(|cue| cue.force != Force::Faint).map(|cue| cue.span.end).collect();
        said.sort_unstable();
        // The first mention and the first token of each passage.
        let mut starts = vec![(0, 0)];
        for (place, pair) in mentions.windows(2).enumerate() {
            let passage_start = starts[starts.len() - 1].1;
            let first_said = said.get(said.partition_point(|&end| end <= passage_start));
            let Some(&first_said) = first_said.filter(|&&end| end <= pair[1].start) else { continue };
            let link = links[..links.partition_point(|&end| end <= pair[1].start)].last();
            let link = link.filter(|&&end| end >= pair[0].end.max(first_said));
            // In "prices rise for onions and garlic", garlic has nothing of its own.
            let listed =
                pair[1].start <= pair[0].end + 1 && first_said <= pair[0].start && said.last() <= Some(&pair[1].start);
            if !listed {
                starts.push((place + 1, link.copied().unwrap_or(pair[1].start)));
            }
        }
        starts.push((mentions.len(), text.tokens.len()));
        let passage = |pair: &[(usize, usize)]| Passage {
            mentions: pair[0].0..pair[1].0,
            words: text.spelling(pair[0].1..pair[1].1),
        };
        starts.windows(2).map(passage).collect()
    }
}
