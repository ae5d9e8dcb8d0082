//! What a column can be to a table of dated figures.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Date,
    Product,
    Price,
    Low,
    High,
    Volume,
    /// The price again, in US dollars.
    Dollars,
    Variety,
    Market,
    Region,
    Latitude,
    Longitude,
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
    pub const ALL: [Role; 22] = {
        use Role::*;
        [
            Date, Product, Price, Low, High, Volume, Dollars, Variety, Market, Region, Latitude, Longitude, Level,
            Unit, Currency, Every, Year, Month, Week, Day, Flag, Ignore,
        ]
    };

    /// As `--column` spells it.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 22] = [
            "date",
            "product",
            "price",
            "low",
            "high",
            "volume",
            "dollars",
            "variety",
            "market",
            "region",
            "latitude",
            "longitude",
            "level",
            "unit",
            "currency",
            "every",
            "year",
            "month",
            "week",
            "day",
            "flag",
            "ignore",
        ];
        NAMES[self as usize]
    }

    pub(super) fn named(name: &str) -> Option<Role> {
        let mut known = Role::ALL.map(|role| (role.name(), role)).into_iter().chain(Role::ALIASES);
        known.find(|(known, _)| *known == name).map(|(_, role)| role)
    }

    /// Names that `--column` takes as well, because files use them.
    const ALIASES: [(&str, Role); 10] = [
        ("value", Role::Price),
        ("name", Role::Product),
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
