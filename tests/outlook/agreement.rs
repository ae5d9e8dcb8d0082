//! The outlook's words beside the trend's calls.

use cropdesk::analysis::trend::{Ahead, Brief, Lean};
use cropdesk::market::Every;
use cropdesk::wording::outlook::answer;

use crate::samples::{alone, seasonal};

#[test]
fn it_claims_no_direction_against_a_call_for_the_same_weeks() {
    // The planted season rises fastest in July and August.
    let outlook = alone(Every::Day, seasonal(1, "2020-07-20")).unwrap();
    let august = outlook.step(2).unwrap();
    let base = outlook.latest.price;
    let call = |ahead, lean| Brief {
        origin: outlook.origin,
        every: Every::Day,
        ahead,
        base,
        expected: base,
        p_up: 0.3,
        p_down: 0.7,
        lean,
        poor_record: false,
        warning: None,
    };
    let says_dearer = |calls: &[Brief]| answer(&outlook, august, calls).contains("above the latest price");
    assert!(says_dearer(&[]));
    assert!(says_dearer(&[call(Ahead::One, Lean::Cheaper)]), "that call is about July");
    assert!(says_dearer(&[Brief { base: base * 1.1, ..call(Ahead::Four, Lean::Cheaper) }]), "that call is stale");
    let against = [call(Ahead::Four, Lean::Cheaper)];
    assert!(!says_dearer(&against));
    assert!(answer(&outlook, august, &against).contains("Trend expects a fall in 4 weeks"));
}

#[test]
fn a_list_dates_an_old_call_and_doubts_one_with_a_poor_record() {
    let origin = crate::support::day("2024-07-21");
    let call = Brief {
        origin,
        every: Every::Day,
        ahead: Ahead::Two,
        base: 95.0,
        expected: 87.5,
        p_up: 0.3,
        p_down: 0.7,
        lean: Lean::Cheaper,
        poor_record: false,
        warning: None,
    };
    let said = |call: Brief, days: i32| format!("{:?}", cropdesk::export::review::call_cell(&call, origin + days));
    assert!(said(call, 0).contains("87.5 in 2 weeks"));
    assert!(said(call, 10).contains("87.5 by 4 Aug"));
    assert!(said(Brief { poor_record: true, ..call }, 0).contains("cheaper? poor record"));
}
