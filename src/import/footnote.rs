//! The marks that send a reader to a footnote.

/// Without a last "*", "¹", " 2/" or "[3]".
pub fn unmarked(text: &str) -> &str {
    let mut rest = text;
    while let Some(shorter) = without_mark(rest).map(str::trim_end).filter(|shorter| !shorter.is_empty()) {
        rest = shorter;
    }
    rest
}

/// A name keeps its stars, since stores already hold series under such names.
pub fn unnumbered(name: &str) -> &str {
    if name.ends_with('*') { name } else { unmarked(name) }
}

fn without_mark(text: &str) -> Option<&str> {
    let is_number = |mark: &str| (1..=2).contains(&mark.len()) && mark.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(front) = text.strip_suffix('/') {
        let (front, mark) = front.rsplit_once(' ')?;
        return is_number(mark).then_some(front);
    }
    if let Some(front) = text.strip_suffix(']') {
        let (front, mark) = front.rsplit_once('[')?;
        return is_number(mark).then_some(front);
    }
    text.strip_suffix(|c| "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾".contains(c))
}
