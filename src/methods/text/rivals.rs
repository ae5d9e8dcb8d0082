//! Nearest neighbours, a decision tree and a random forest on sparse rows, to compare with the SVM.
//!
//! The general libraries need dense tables, and a text has a few dozen of its tens of thousands of columns.

use rand::RngExt;
use rayon::prelude::*;

use super::Row;
use crate::methods::stats::generator;

/// For each test row, whether the `count` most similar training rows are mostly of the true class.
pub fn neighbours(train: &[Row], classes: &[bool], test: &[Row], width: usize, count: usize) -> Vec<bool> {
    let mut holders = vec![Vec::new(); width];
    for (index, row) in train.iter().enumerate() {
        row.iter().for_each(|&(column, value)| holders[column as usize].push((index, value)));
    }
    let vote = |row: &Row| {
        let mut likeness: Vec<(f32, bool)> = classes.iter().map(|&class| (0.0, class)).collect();
        for &(column, value) in row {
            holders[column as usize].iter().for_each(|&(index, other)| likeness[index].0 += value * other);
        }
        let (nearest, ..) = likeness.select_nth_unstable_by(count.min(train.len() - 1), |a, b| b.0.total_cmp(&a.0));
        nearest.iter().map(|&(likeness, class)| if class { likeness } else { -likeness }).sum::<f32>() > 0.0
    };
    test.iter().map(vote).collect()
}

#[derive(Clone, Copy)]
enum Node {
    /// The share of the true class.
    Leaf(f32),
    /// Rows that lack the column go to the node at `next`, and the others to the one after it.
    Split { column: u32, next: usize },
}

/// Splits on whether a column is present, by Gini impurity, until its leaves are pure.
pub struct Tree(Vec<Node>);

fn has(row: &Row, column: u32) -> bool {
    row.binary_search_by_key(&column, |entry| entry.0).is_ok()
}

impl Tree {
    pub fn fit(rows: &[Row], classes: &[bool], width: usize) -> Tree {
        Tree::grow(rows, classes, width, (0..rows.len()).collect(), || true)
    }

    /// `offered` says whether a column may be tried at one node.
    fn grow(
        rows: &[Row],
        classes: &[bool],
        width: usize,
        sample: Vec<usize>,
        mut offered: impl FnMut() -> bool,
    ) -> Tree {
        let purity = |[no, yes]: [u32; 2]| ((no as f32).powi(2) + (yes as f32).powi(2)) / (no + yes) as f32;
        let mut nodes = vec![Node::Leaf(0.0)];
        let mut waiting = vec![(0, sample)];
        let mut counts = vec![[0u32; 2]; width];
        while let Some((mut node, mut members)) = waiting.pop() {
            // Few rows hold any one column, so the counts are kept for the many that lack it instead of made again.
            let (mut all, mut columns) = ([0u32; 2], Vec::new());
            for &row in &members {
                all[usize::from(classes[row])] += 1;
                for &(column, _) in &rows[row] {
                    columns.extend((counts[column as usize] == [0, 0]).then_some(column));
                    counts[column as usize][usize::from(classes[row])] += 1;
                }
            }
            loop {
                nodes[node] = Node::Leaf(all[1] as f32 / members.len() as f32);
                columns.retain(|&column| counts[column as usize] != [0, 0] && counts[column as usize] != all);
                let gain = |column: u32| {
                    let with = counts[column as usize];
                    (purity(with) + purity([all[0] - with[0], all[1] - with[1]]), column)
                };
                let best = columns.iter().copied().filter(|_| offered()).map(gain);
                let best = best.max_by(|a, b| a.0.total_cmp(&b.0)).or(columns.first().copied().map(gain));
                let Some((_, column)) = best.filter(|_| !all.contains(&0)) else { break };
                let holders: Vec<usize> = members.extract_if(.., |row| has(&rows[*row], column)).collect();
                for &row in &holders {
                    all[usize::from(classes[row])] -= 1;
                    rows[row].iter().for_each(|entry| counts[entry.0 as usize][usize::from(classes[row])] -= 1);
                }
                nodes[node] = Node::Split { column, next: nodes.len() };
                node = nodes.len();
                nodes.extend([Node::Leaf(0.0); 2]);
                waiting.push((node + 1, holders));
            }
            members.iter().flat_map(|&row| &rows[row]).for_each(|entry| counts[entry.0 as usize] = [0, 0]);
        }
        Tree(nodes)
    }

    /// Trees on bootstrap samples, each split chosen among a random tenth of the columns.
    pub fn forest(rows: &[Row], classes: &[bool], width: usize, trees: u64) -> Vec<Tree> {
        let tree = |seed| {
            let mut random = generator(seed);
            let sample = rows.iter().map(|_| random.random_range(0..rows.len() as u32) as usize).collect();
            Tree::grow(rows, classes, width, sample, || random.random::<u32>() < u32::MAX / 10)
        };
        (0..trees).into_par_iter().map(tree).collect()
    }

    /// The majority of some trees, or the answer of one.
    pub fn vote(trees: &[Tree], row: &Row) -> bool {
        let share = |tree: &Tree| {
            let mut node = 0;
            loop {
                match tree.0[node] {
                    Node::Leaf(share) => return share,
                    Node::Split { column, next } => node = next + usize::from(has(row, column)),
                }
            }
        };
        trees.iter().map(share).sum::<f32>() > trees.len() as f32 / 2.0
    }
}
