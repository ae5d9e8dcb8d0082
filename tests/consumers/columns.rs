use cropdesk::analysis::consumers::{Kind, Settings, Variable, prepare, variables};
use cropdesk::market::consumers::{Column, Role, Table};

fn read(column: Column) -> Variable {
    variables(&Table { columns: vec![column], ..Table::default() }, &Settings::default()).unwrap().remove(0)
}

fn worded(name: &str, answers: &[&str]) -> Variable {
    read(Column::of_words(name, answers.iter().copied().cycle().take(60)))
}

fn numbered(name: &str, value: impl Fn(u32) -> u32) -> Variable {
    read(Column::numbers(name, (0..200).map(|row| value(row).into()).collect()))
}

#[test]
fn worded_scales_are_put_in_order_whatever_their_spelling() {
    let scale = worded(
        "q",
        &["Agree", "strongly  AGREE", "Don't know", "Disagree", "agree", "Agree", "Neither agree nor disagree"],
    );
    assert_eq!(
        (scale.kind, scale.answers().as_str()),
        (Kind::Scale, "Disagree < Neither agree nor disagree < Agree < strongly  AGREE")
    );
    assert_eq!(scale.blanks, 9);
    assert_eq!(worded("q", &["非常满意", "不满意", "一般"]).answers(), "不满意 < 一般 < 非常满意");
    assert_eq!(worded("q", &["Weekly", "Never", "Daily", "Monthly"]).answers(), "Never < Monthly < Weekly < Daily");
    assert_eq!(worded("q", &["Y", "no", "yes"]).kind, Kind::YesNo);
}

#[test]
fn bands_are_put_in_order() {
    let orders: [&[&str]; 6] = [
        &["No Income", "Below Rs.10000", "10001 to 25000", "More than 50000"],
        &["<$25k", "$25-50k", "$50k-$100k", "$100k+"],
        &["Under 18", "18-24", "25-34", "65 and over"],
        &["3000元以下", "3000-8000元", "8000-1万元", "1万以上"],
        &["Less than 90,000", "90,000 - 1,50,000", "2-5 lakh"],
        &["1", "2", "3 or more"],
    ];
    for order in orders {
        let mixed: Vec<&str> = order.iter().rev().copied().collect();
        let bands = worded("q", &mixed);
        assert_eq!((bands.kind, bands.answers()), (Kind::Bands, order.join(" < ")));
    }
    assert_eq!(worded("q", &["Store 1", "Store 2", "Store 3"]).kind, Kind::Category);
}

#[test]
fn identifiers_and_free_text_stay_out_by_their_kind() {
    let each = |text: fn(usize) -> String| read(Column::of_words("q", (0..200).map(text)));
    let left_out = [
        (numbered("q", |row| 5_000 + row * 7 % 200), Kind::Identifier),
        (numbered("CustomerID", |row| row / 2), Kind::Identifier),
        (each(|row| format!("person{row}@example.org")), Kind::Identifier),
        (each(|row| format!("I liked the stall that sold {row} kinds of greens")), Kind::Text),
        (worded("Comments", &["Fine", "Too dear", "No remarks"]), Kind::Text),
        (numbered("q", |_| 3), Kind::Constant),
    ];
    left_out.iter().for_each(|(variable, kind)| assert_eq!((variable.kind, variable.mapped), (*kind, false)));
    // Every value differs, as amounts' do.
    assert!(numbered("Customer spend", |row| row * row * 13).mapped);
}

#[test]
fn the_header_tells_codes_from_counts_and_outcomes_from_traits() {
    assert_eq!(numbered("Region", |row| 1 + row % 3).kind, Kind::Category);
    assert_eq!(numbered("Children", |row| 1 + row % 3).kind, Kind::Number);
    assert_eq!(numbered("Response", |row| row % 2).role, Role::Describe);
    assert_eq!(numbered("HouseholdIncome", |row| row % 50 * 1000).role, Role::Income);
    assert_eq!(numbered("amount_spent", |row| row % 50).role, Role::Spending);
}

#[test]
fn a_few_words_among_numbers_are_blanks() {
    let income = read(Column::of_words(
        "q",
        (0..200).map(|row| if row % 50 == 0 { "lots".into() } else { (row * 37).to_string() }),
    ));
    assert_eq!((income.kind, income.blanks), (Kind::Number, 4));
}

#[test]
fn tick_all_that_apply_gives_a_column_for_each_option() {
    let ticks = ["Market", "Market; Web", "Web", "Shop; Web", "Shop", "Market; Shop", ""];
    let table = prepare(Table { columns: vec![Column::of_words("Buys at", ticks)], ..Table::default() });
    assert_eq!(table.columns.len(), 3);
    assert_eq!(table.column("Buys at: Web").unwrap().values[..6], [0.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
}
