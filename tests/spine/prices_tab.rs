use crate::support::{Office, View};

#[test]
fn views() {
    let office = Office::new();
    office.add(&cropdesk::demo::prices::simulate("2019-06-30".parse().unwrap())[..4]);
    let mut view = View::open(&office);
    insta::assert_snapshot!("list", view.press("2 down").screen());
    insta::assert_snapshot!("chart", view.press("enter + left left").screen());
    insta::assert_snapshot!("compared", view.press("space down").screen());
    insta::assert_snapshot!("years", view.press("y").screen());
    insta::assert_snapshot!("quotes", view.press("t p down").screen());
    insta::assert_snapshot!("small", view.press("esc x").resize(60, 20).screen());
}
