//! Whether a column writes decimals with a point or a comma.

use anyhow::{Result, bail};

use super::spelling::{Spelling, value};
use crate::import::{Decimal, Row, quoted};

/// What the cells of one column show.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Cells that can only be read with a decimal point, and those that can only be read with a comma.
    point: usize,
    comma: usize,
    /// Cells such as 1.234, and those of them that end in a zero.
    doubtful: usize,
    round: usize,
    /// The first of them, and its line.
    example: Option<(u32, String)>,
    /// Whole numbers just short of needing a thousands mark.
    hundreds: usize,
}

impl Marks {
    pub fn see(&mut self, row: &Row, column: usize) {
        let cell = row.cell(column);
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            self.hundreds += usize::from(cell.len() == 3 && !row.is_typed(column));
            return;
        }
        let Some(spelling) = Spelling::of(cell).filter(|_| !row.is_typed(column)) else { return };
        for numeral in [spelling.numeral].into_iter().chain(spelling.upper) {
            if numeral.bytes().all(|byte| byte.is_ascii_digit()) {
                self.hundreds += usize::from(numeral.len() == 3);
                continue;
            }
            match (value(numeral, Decimal::Point), value(numeral, Decimal::Comma)) {
                (Some(_), None) => self.point += 1,
                (None, Some(_)) => self.comma += 1,
                (Some(one), Some(other)) if one != other => {
                    self.doubtful += 1;
                    self.round += usize::from(numeral.ends_with('0'));
                    self.example.get_or_insert_with(|| (row.line, numeral.into()));
                }
                _ => {}
            }
        }
    }

    /// The mark that the column's own cells prove. One odd cell among many doubtful ones proves nothing.
    pub fn proven(&self) -> Option<Decimal> {
        let (most, least) = (self.point.max(self.comma), self.point.min(self.comma));
        let lone = most == 1 && self.doubtful >= 20;
        (most > least && !lone).then_some(if self.point > self.comma { Decimal::Point } else { Decimal::Comma })
    }

    /// For a column that proves nothing: what its `neighbours` prove, else a point, unless the cells speak against
    /// it or the file may be `continental`.
    pub fn infer(&self, neighbours: Option<Decimal>, continental: bool) -> Result<Option<Decimal>> {
        let Some((line, example)) = &self.example else { return Ok(None) };
        let with_point = !example.contains([',', '，']);
        let thousands = if with_point { Decimal::Comma } else { Decimal::Point };
        let like_thousands = self.hundreds > 0 || (self.doubtful >= 3 && self.round == self.doubtful);
        match neighbours {
            Some(mark) if mark == thousands || self.hundreds == 0 => Ok(Some(mark)),
            None if !(continental || with_point && like_thousands) => Ok(Some(Decimal::Point)),
            _ => bail!(
                "line {line}: {} could be {} or {}; add --decimal point for the first or --decimal comma for the second",
                quoted(example),
                value(example, Decimal::Point).unwrap_or_default(),
                value(example, Decimal::Comma).unwrap_or_default(),
            ),
        }
    }
}
