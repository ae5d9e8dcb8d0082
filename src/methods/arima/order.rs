//! The orders of a seasonal ARIMA model, as people write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Order {
    pub p: usize,
    pub d: usize,
    pub q: usize,
    pub seasonal_p: usize,
    pub seasonal_d: usize,
    pub seasonal_q: usize,
}

impl Order {
    pub const HIGHEST: Order = Order::new([5, 2, 5, 2, 1, 2]);

    pub const fn new([p, d, q, seasonal_p, seasonal_d, seasonal_q]: [usize; 6]) -> Order {
        Order { p, d, q, seasonal_p, seasonal_d, seasonal_q }
    }

    fn numbers(self) -> [usize; 6] {
        [self.p, self.d, self.q, self.seasonal_p, self.seasonal_d, self.seasonal_q]
    }

    /// Of the AR, MA, seasonal AR and seasonal MA parts.
    pub fn lengths(self) -> [usize; 4] {
        [self.p, self.q, self.seasonal_p, self.seasonal_q]
    }

    pub fn is_seasonal(self) -> bool {
        self.seasonal_p + self.seasonal_d + self.seasonal_q > 0
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.numbers().map(|number| number.to_string()).join(","))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadOrder {
    Malformed,
    /// These highest orders.
    Above(Order),
}

/// "1,1,0", "1,1,0,1,1,0" or "(1,1,0)(1,1,0)".
impl FromStr for Order {
    type Err = BadOrder;
    fn from_str(text: &str) -> Result<Order, BadOrder> {
        let parts = text.split([',', ' ', '(', ')']).filter(|part| !part.is_empty());
        let given = parts.map(|part| part.parse().ok()).collect::<Option<Vec<usize>>>();
        let given = given.filter(|given| matches!(given.len(), 3 | 6));
        let given = given.ok_or(BadOrder::Malformed)?;
        if given.iter().zip(Order::HIGHEST.numbers()).any(|(&number, highest)| number > highest) {
            return Err(BadOrder::Above(Order::HIGHEST));
        }
        Ok(Order::new(std::array::from_fn(|at| given.get(at).copied().unwrap_or(0))))
    }
}
