//! Trees against SciPy, the paper's groups and planted clusters.

use cropdesk::methods::cluster::{Cut, Linkage, Tree};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Paper {
    /// DET, LAM, L and TT.
    pub table: Vec<[f64; 4]>,
    pub paper_groups: Vec<usize>,
    scipy_linkage: Vec<[f64; 4]>,
}

pub fn paper() -> Paper {
    serde_json::from_str(include_str!("reference/groups.json")).unwrap()
}

#[test]
fn average_linkage_equals_scipy() {
    let paper = paper();
    let tree = Tree::new(&paper.table, Linkage::Average);
    assert_eq!(tree.merges.len(), paper.scipy_linkage.len());
    for (merge, [left, right, height, size]) in tree.merges.iter().zip(paper.scipy_linkage) {
        assert_eq!([merge.left, merge.right, merge.size], [left as usize, right as usize, size as usize]);
        assert!((merge.height - height).abs() < 1e-12);
    }
}

#[test]
fn a_cut_at_two_gives_the_papers_five_groups() {
    let paper = paper();
    let mut tree = Tree::new(&paper.table, Linkage::Average);
    tree.order_by(&paper.table.iter().map(|row| -row[3]).collect::<Vec<_>>());
    for cut in [Cut::Height(2.0), Cut::Count(5), Cut::Height(tree.height(5))] {
        assert_eq!(tree.cut(cut).iter().map(|group| group + 1).collect::<Vec<_>>(), paper.paper_groups);
    }
}

#[test]
fn ward_heights_follow_the_formula() {
    // Clusters of sizes a and b whose means lie d apart merge at d * sqrt(2ab / (a + b)).
    let tree = Tree::new(&[[0.0], [2.0], [10.0]], Linkage::Ward);
    assert!((tree.merges[1].height - 9.0 * (4.0f64 / 3.0).sqrt()).abs() < 1e-12);
}

#[test]
fn the_knee_finds_planted_clusters_and_keeps_them_together() {
    for (clusters, linkage) in (2..=6).flat_map(|count| [(count, Linkage::Ward), (count, Linkage::Average)]) {
        let point = |index: usize| -> Vec<f64> {
            let jitter = |axis: usize| ((index * 7 + axis * 13) as f64).sin();
            (0..6).map(|axis| jitter(axis) + if axis == index % clusters { 20.0 } else { 0.0 }).collect()
        };
        let tree = Tree::new(&(0..120).map(point).collect::<Vec<_>>(), linkage);
        assert_eq!(tree.count(Cut::Knee(8)), clusters);
        let groups = tree.cut(Cut::Knee(8));
        assert!((0..120).all(|index| groups[index] == groups[index % clusters]));
        assert!(tree.leaf_order().iter().map(|&leaf| groups[leaf]).is_sorted());
    }
}

#[test]
fn few_or_identical_points_make_one_group() {
    for count in [0, 1, 2, 9] {
        let tree = Tree::new(&vec![[1.0, 2.0]; count], Linkage::Ward);
        assert_eq!(tree.cut(Cut::Knee(8)), vec![0; count]);
        assert_eq!(tree.leaf_order().len(), count);
    }
}
