//! What a column can be to a table of prices.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Date,
    Product,
    Price,
    Low,
    High,
    Volume,
    Variety,
    Market,
    Level,
    Unit,
    Currency,
    Every,
    Year,
    Month,
    Week,
    Day,
    /// Tells forecasts from observations.
    Flag,
    Ignore,
}

impl Role {
    pub const ALL: [Role; 18] = {
        use Role::*;
        [
            Date, Product, Price, Low, High, Volume, Variety, Market, Level, Unit, Currency, Every, Year, Month, Week,
            Day, Flag, Ignore,
        ]
    };

    /// As `--column` spells it.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 18] = [
            "date", "product", "price", "low", "high", "volume", "variety", "market", "level", "unit", "currency",
            "every", "year", "month", "week", "day", "flag", "ignore",
        ];
        NAMES[self as usize]
    }

    /// Names that `--column` takes as well, because files use them.
    pub(super) const ALIASES: [(&str, Role); 8] = [
        ("average", Role::Price),
        ("avg", Role::Price),
        ("modal", Role::Price),
        ("min", Role::Low),
        ("max", Role::High),
        ("grade", Role::Variety),
        ("commodity", Role::Product),
        ("skip", Role::Ignore),
    ];
}
