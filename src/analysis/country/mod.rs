//! Many markets at once: products by region, one product across markets, baskets, margins and coverage.

mod across;
mod basket;
mod coverage;
mod margins;
mod overview;
mod scope;

pub use across::{Line, Panel};
pub use basket::{Basket, Cost, Costing, Item, NoCost};
pub use coverage::{Coverage, Covered, Reported};
pub use margins::{Margin, Ratio};
pub use overview::{Overview, Product, Span};
pub use scope::Scope;
