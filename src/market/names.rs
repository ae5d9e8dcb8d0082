//! Spelling, naming and finding series.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::Summary;

fn invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

/// For comparing names: without letter case, spacing, or differences of Unicode form.
pub fn fold(text: &str) -> String {
    let kept = |c: &char| !c.is_whitespace() && !c.is_control() && !invisible(*c);
    if text.is_ascii() {
        let mut folded = text.to_ascii_lowercase();
        folded.retain(|c| c.is_ascii_graphic());
        return folded;
    }
    // By way of capitals, so that ß is ss and a final sigma is a sigma.
    text.nfkc().filter(kept).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// For storing names: trimmed, with single spaces and no control characters.
pub fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Summary {
    /// Names each series by its product and variety, and by whichever other parts of the key differ among
    /// the series that share those.
    pub fn name_all(summaries: &mut [Summary]) {
        let mut namesakes: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, summary) in summaries.iter().enumerate() {
            namesakes.entry((fold(&summary.key.product), fold(&summary.key.variety))).or_default().push(index);
        }
        for group in namesakes.values() {
            let first = summaries[group[0]].key.clone();
            let first = first.parts();
            let differs: [bool; 7] = std::array::from_fn(|part| {
                let mut others = group.iter().map(|&index| summaries[index].key.parts()[part]);
                part < 2 || others.any(|other| other != first[part] && fold(other) != fold(first[part]))
            });
            for &index in group {
                let key = &summaries[index].key;
                let mut parts = key.parts();
                parts[6] = key.every.adjective();
                if parts[1].eq_ignore_ascii_case(parts[0]) {
                    parts[1] = "";
                }
                let shown = parts.into_iter().zip(differs).filter(|(part, differs)| *differs && !part.is_empty());
                summaries[index].name = shown.map(|(part, _)| part).collect::<Vec<_>>().join(", ");
            }
        }
        // Different parts can spell the same name, as a variety and a market both called "Local" do.
        let mut taken: HashMap<String, usize> = HashMap::default();
        for summary in summaries {
            let count = taken.entry(fold(&summary.name)).or_default();
            *count += 1;
            if *count > 1 {
                summary.name = format!("{} #{count}", summary.name);
            }
        }
    }
}

/// No series matches a filter.
#[derive(Clone, Debug, PartialEq)]
pub struct NoMatch {
    pub filter: String,
    pub nearest: Vec<String>,
}

/// The series that `filter` names: by a whole name or product, else by part of a name, a market or a region.
pub fn select<'a>(summaries: &'a [Summary], filter: &str) -> Result<Vec<&'a Summary>, NoMatch> {
    let wanted = fold(filter);
    let words: Vec<String> = filter.split([' ', ',']).map(fold).collect();
    let tests: [&dyn Fn(&Summary) -> bool; 4] = [
        &|summary| fold(&summary.name) == wanted,
        &|summary| fold(&summary.key.product) == wanted,
        &|summary| fold(&summary.name).contains(&wanted) || (!wanted.is_empty() && fold(&summary.region) == wanted),
        &|summary| {
            let parts = summary.key.parts().into_iter().take(4).chain([&*summary.region, &*summary.family]);
            let whole = parts.map(fold).collect::<Vec<_>>().join(" ");
            words.iter().all(|word| whole.contains(word))
        },
    ];
    for test in tests {
        let found: Vec<_> = summaries.iter().filter(|summary| test(summary)).collect();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let mut nearest: Vec<_> =
        summaries.iter().map(|summary| (strsim::jaro_winkler(&wanted, &fold(&summary.name)), &summary.name)).collect();
    nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
    Err(NoMatch { filter: filter.into(), nearest: nearest.iter().take(3).map(|(_, name)| (*name).clone()).collect() })
}
