use cropdesk::market::Festival::{self, *};

use crate::support::day;

/// From the public holidays of Nepal, India, Taiwan, Korea, Sweden, Romania and Bahrain.
#[test]
fn dates_are_those_that_governments_published() {
    let published = [
        (Dashain, "2020-10-26"),
        (Dashain, "2023-10-24"),
        (Diwali, "2020-11-14"),
        (Holi, "2024-03-25"),
        (LunarNewYear, "2023-01-22"),
        (LunarNewYear, "2034-02-19"),
        (MidAutumn, "2020-10-01"),
        (Easter, "2038-04-25"),
        (OrthodoxEaster, "2024-05-05"),
        (Ramadan, "2024-03-11"),
        (EidAlFitr, "2000-01-08"),
        (EidAlFitr, "2000-12-27"),
        (EidAlAdha, "2023-06-28"),
    ];
    for (festival, date) in published {
        let found = festival.nearest(day(date) + 100).unwrap();
        assert!((found - day(date)).abs() <= 1, "{festival:?}: {found}, not {date}");
    }
}

#[test]
fn no_year_is_missing_and_none_is_made_up() {
    for festival in Festival::ALL {
        let dates = festival.dates();
        assert_eq!([dates[0].year(), dates[dates.len() - 1].year()], [1990, 2060]);
        assert!(dates.windows(2).all(|pair| (350..=385).contains(&(pair[1] - pair[0]))), "{festival:?}");
        assert_eq!(festival.nearest(day("1985-01-01")), None);
    }
}
