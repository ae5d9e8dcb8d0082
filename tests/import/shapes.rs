//! The ways in which publishers lay a table out. Every figure here is made up.

use cropdesk::market::{Every, Place};

use crate::reader::{read, read_named};

macro_rules! shapes {
    ($($name:ident: $text:expr, $flags:expr => $quotes:expr;)*) => {
        $(#[test] fn $name() { assert_eq!(read($text, $flags).quotes(), $quotes); })*
    };
}

shapes! {
    titles_and_a_footer: "Daily prices\nSource:,Market board\n\nDate,Item,Min,Max,Avg\n2024-01-05,Leek,3,5,4\n,Total,3,5,4\n* provisional\n", ""
        => ["Leek 2024-01-05 4 [3 5]"];
    notes_as_wide_as_the_table: "Series,Leeks\nBase year,2010\n\nDate,Value\n2024-01-05,4\n", "--product Leek"
        => ["Leek 2024-01-05 4"];
    units_under_the_header: "Date,Product,Price,Volume\n,,EUR/kg,t\n2024-01-05,Leek,4,9\n", ""
        => ["Leek/kg/EUR 2024-01-05 4 x9"];
    tags_under_the_header: "date,commodity,price\n#date,#item+name,#value\n2024-01-05,Leek,4\n", ""
        => ["Leek 2024-01-05 4"];
    header_repeated: "date,product,price\n2024-01-05,Leek,4\ndate,product,price\n2024-01-06,Leek,5\n", ""
        => ["Leek 2024-01-05 4", "Leek 2024-01-06 5"];
    header_in_two_tiers: "Date,Product,Price (Rs/kg),,\n,,Min,Max,Average\n2024-01-05,Leek,3,5,4\n", ""
        => ["Leek/kg/Rs 2024-01-05 4 [3 5]"];
    products_over_ranges: ",Onion,,Garlic,\nDate,Min,Max,Min,Max\n2024-01-05,3,5,10,20\n2024-01-06,4,6,10,12\n", ""
        => ["Onion 2024-01-05 4 [3 5]", "Garlic 2024-01-05 15 [10 20]", "Onion 2024-01-06 5 [4 6]", "Garlic 2024-01-06 11 [10 12]"];
    products_across: "Date,Tomato,Star fruit,Mini cucumber\n2024-01-05,4,,7\n2024-01-06,5,6,-\n", ""
        => ["Tomato 2024-01-05 4", "Mini cucumber 2024-01-05 7", "Tomato 2024-01-06 5", "Star fruit 2024-01-06 6"];
    products_across_with_units_below: "Date,Tomato,Egg\nUnit,kg,dozen\n2024-01-05,4,7\n", ""
        => ["Tomato/kg 2024-01-05 4", "Egg/dozen 2024-01-05 7"];
    priced_products_beside_weather: "date,rainfall,onion_price,onion_volume,garlic_price\n2024-01-05,12,4,90,7\n", ""
        => ["onion_price 2024-01-05 4 x90", "garlic_price 2024-01-05 7"];
    markets_across: "Wholesale prices\nDate,Commodity,Pune,Nashik\n2024-01-05,Onion,4,5\n", ""
        => ["Onion/Pune 2024-01-05 4", "Onion/Nashik 2024-01-05 5"];
    markets_across_when_told: "Date,Pune,Nashik\n2024-01-05,4,5\n", "--product Onion --column price=Pune --column price=Nashik"
        => ["Onion/Pune 2024-01-05 4", "Onion/Nashik 2024-01-05 5"];
    levels_across: "date,product,farmprice,bostonretail,spread\n2024-01-05,Leek,$1,$3,200%\n", ""
        => ["Leek/farm/$ 2024-01-05 1", "Leek/boston/retail/$ 2024-01-05 3"];
    dates_across: "No,Product,12/01/2024,13/01/2024\n1,Leek,4,5\n", ""
        => ["Leek 2024-01-12 4", "Leek 2024-01-13 5"];
    dates_across_as_serials: "Product,45296,45297,45299\nLeek,4,5,6\n", ""
        => ["Leek 2024-01-05 4", "Leek 2024-01-06 5", "Leek 2024-01-08 6"];
    dates_over_ranges: "Product,2024-01-05,,2024-01-06,\n,Min,Max,Min,Max\nLeek,3,5,4,6\n", ""
        => ["Leek 2024-01-05 4 [3 5]", "Leek 2024-01-06 5 [4 6]"];
    months_across: "Year,Jan,Feb,Mar,Annual\n2023,4,5,6,5\n", "--product Leek"
        => ["Leek/monthly 2023-01-01 4", "Leek/monthly 2023-02-01 5", "Leek/monthly 2023-03-01 6"];
    months_across_under_a_year: "Precios 2023\nProducto;Enero;Febrero\nAjo;4,5;5\n", ""
        => ["Ajo/monthly 2023-01-01 4.5", "Ajo/monthly 2023-02-01 5"];
    years_across: "Month,2022,2023\nJanuary,4,5\nFebruary,6,7\n", "--product Leek"
        => ["Leek/monthly 2022-01-01 4", "Leek/monthly 2023-01-01 5", "Leek/monthly 2022-02-01 6", "Leek/monthly 2023-02-01 7"];
    weeks_across: "Year,Item,W1,W2\n2008,Leek,4,5\n", ""
        => ["Leek/weekly 2007-12-31 4", "Leek/weekly 2008-01-07 5"];
    days_across_under_a_month: "Rates for March 2024\nItem,1,2,3\nLeek,4,,5\n", ""
        => ["Leek 2024-03-01 4", "Leek 2024-03-03 5"];
    days_without_a_year: "Item,30-Dec,31-Dec,2-Jan\nLeek,4,5,6\n", "--date 2024-01-02"
        => ["Leek 2023-12-30 4", "Leek 2023-12-31 5", "Leek 2024-01-02 6"];
    crop_years: "Item,Year,Nov,Dec,Jan\nLeek,2011-12,4,5,6\n", ""
        => ["Leek/monthly 2011-11-01 4", "Leek/monthly 2011-12-01 5", "Leek/monthly 2012-01-01 6"];
    a_range_of_dates: "Week,Item,Price\n18/03/2024 - 24/03/2024,Leek,4\n", "" => ["Leek/weekly 2024-03-18 4"];
    markets_over_blocks: "Item,13/03/2024,14/03/2024\nCentral,,\nLeek,4,\nNorth,,\nLeek,6,\n", ""
        => ["Leek/Central 2024-03-13 4", "Leek/North 2024-03-13 6"];
    products_over_blocks: "Date,Product,Price\n,Onion,\n2024-01-05,Local,2\n,Garlic,\n2024-01-05,Local,20\n", ""
        => ["Onion/Local 2024-01-05 2", "Garlic/Local 2024-01-05 20"];
    categories_over_blocks: "Date,Product,Price\n,Roots,\n2024-01-05,Beet,2\n,Greens,\n2024-01-05,Kale,3\n", ""
        => ["Beet 2024-01-05 2", "Kale 2024-01-05 3"];
    dittos: "Date,Market,Item,Rate\n13/03/2024,Central,Leek,4\ndo,-do-,Kale,5\n14/03/2024,North,Kale,6\n", ""
        => ["Leek/Central 2024-03-13 4", "Kale/Central 2024-03-13 5", "Kale/North 2024-03-14 6"];
    a_unit_in_one_cell: "Date,Item,Price\n2024-01-05,Lettuce,4/head\n2024-01-05,Leek,5\n", ""
        => ["Lettuce/head 2024-01-05 4", "Leek 2024-01-05 5"];
    the_unit_of_a_quantity: "Date,Item,Quantity,Unit,Price per kg\n2024-01-05,Leek,50,bags,4\n", ""
        => ["Leek/kg 2024-01-05 4 x50"];
    a_monthly_average_beside_the_price: "Date,Item,Price,Monthly Average\n2024-01-05,Leek,4,9\n", ""
        => ["Leek 2024-01-05 4"];
    prices_in_thousands: "Date,Item,Price ('000 VND/kg)\n2024-01-05,Leek,25\n", ""
        => ["Leek/kg/thousand VND 2024-01-05 25"];
    namesakes_down_to_the_district: "Date,Item,State,District,Market,Price\n2024-01-05,Leek,A,Puri,Puri,4\n2024-01-05,Leek,B,Puri,Puri,9\n", ""
        => ["Leek/Puri, A 2024-01-05 4", "Leek/Puri, B 2024-01-05 9"];
    days_across: "Year,Month,Item,1,2,3\n2024,2,Leek,4,,5\n", ""
        => ["Leek 2024-02-01 4", "Leek 2024-02-03 5"];
    year_month_and_day: "Year,Month,Day,Product,Price\n2024,2,29,Leek,4\n", "" => ["Leek 2024-02-29 4"];
    year_and_period: "Series ID,Year,Period,Value\nAPU01,2023,M12,4\nAPU01,2023,M13,9\n", "--product Leek"
        => ["Leek/monthly 2023-12-01 4"];
    dates_between_blocks: "Product,Unit,Price\nDate: 2024-01-05\nLeek,kg,4\nDate: 2024-01-06\nLeek,kg,5\n", ""
        => ["Leek/kg 2024-01-05 4", "Leek/kg 2024-01-06 5"];
    date_in_the_title: "Prices on 5 January 2024\nProduct,Unit,Price\nLeek,kg,4\nTotal,,4\n", "" => ["Leek/kg 2024-01-05 4"];
    pivot_table: "Product,Date,Price\nLeek,2024-01-05,4\n,2024-01-06,5\nKale,2024-01-05,6\n,2024-01-06,7\n", ""
        => ["Leek 2024-01-05 4", "Leek 2024-01-06 5", "Kale 2024-01-05 6", "Kale 2024-01-06 7"];
    no_header: "7,Leek,4,2024-01-05\n8,Kale,5,2024-01-05\n", "--column product=2 --column price=3"
        => ["Leek 2024-01-05 4", "Kale 2024-01-05 5"];
    only_a_range: "Date,Product,Low,High\n2024-01-05,Leek,3,6\n2024-01-06,Leek,3,\n", ""
        => ["Leek 2024-01-05 4.5 [3 6]", "Leek 2024-01-06 3"];
    yesterday_beside_today: "Date,Product,Previous price,Price,Change %\n2024-01-05,Leek,3,4,33\n", "" => ["Leek 2024-01-05 4"];
    converted_price: "date,commodity,currency,price,usdprice\n2024-01-05,Leek,KES,400,3\n", "" => ["Leek/KES 2024-01-05 400"];
    forecasts: "date,product,kind,price\n2024-01-05,Leek,actual,4\n2024-01-06,Leek,Forecast,5\n", "" => ["Leek 2024-01-05 4"];
    forecasts_by_a_boolean: "date,product,price,is_forecast\n2024-01-05,Leek,4,false\n2024-01-06,Leek,5,true\n", "" => ["Leek 2024-01-05 4"];
    markets_of_one_name: "State,Market,Commodity,Date,Price\nGoa,Main,Leek,2024-01-05,4\nAssam,Main,Leek,2024-01-05,9\n", ""
        => ["Leek/Main, Goa 2024-01-05 4", "Leek/Main, Assam 2024-01-05 9"];
    names_that_look_like_totals: "Date,Product,Variety,Price\n2024-01-05,Choy Sum,Average,4\n", "" => ["Choy Sum/Average 2024-01-05 4"];
    spanish: "Fecha;Producto;Mercado;Precio mínimo;Precio máximo;Precio promedio ($/kg)\n15/01/2024;Ajo;Sur;1.200,5;1.400;1.300\n", ""
        => ["Ajo/Sur/kg/$ 2024-01-15 1300 [1200.5 1400]"];
    french: "Date;Libellé produit;Marché;Stade;Unité;Prix moyen;Mini;Maxi\n15 févr. 2024;Ail;Rungis;Gros;kg;4,50 €;4;5\n", ""
        => ["Ail/Rungis/Gros/kg/€ 2024-02-15 4.5 [4 5]"];
    chinese: "序号,品种,批发市场,最低价,最高价,平均价（元/公斤）,发布日期\n1,大蒜,北市,3,5,4,2024年1月5日\n", ""
        => ["大蒜/北市/kg/元 2024-01-05 4 [3 5]"];
    korean: "일자,품목명,품종명,등급,거래단위,평균가격,전일가격\n2024.01.05,마늘,난지,상,10kg,\"45,000\",\"44,000\"\n", ""
        => ["마늘/난지, 상/10kg 2024-01-05 45000"];
    statistics_office: "REF_DATE,GEO,Products,UOM,VECTOR,VALUE,STATUS,DECIMALS\n2024-01,Canada,\"Leeks, 1 kg\",Dollars,v1,4.5,,2\n", ""
        => ["Leeks, 1 kg/Canada/dollars/monthly 2024-01-01 4.5"];
    numbers_among_the_names: "Date,AveragePrice,4046,4225,4770,type,region\n2024-01-05,4,1,2,3,organic,Albany\n", "--product Avocado"
        => ["Avocado/organic/Albany 2024-01-05 4"];
    a_row_for_each_figure: "date,product,indicator,value\n2024-01-05,Leek,Price,4\n2024-01-05,Leek,Volume,800\n", ""
        => ["Leek/Price 2024-01-05 4"];
    the_size_of_a_pack: "연도,품목명,품종명,평균가격,등급명,유통단계별무게,유통단계별단위명\n2024-01,감자,수미,8900,상품,20,kg\n2024-01,감자,수미,500,상품,1,kg\n", ""
        => ["감자/수미, 상품/20 kg/monthly 2024-01-01 8900", "감자/수미, 상품/kg/monthly 2024-01-01 500"];
    local_names_among_produce: "Date,tomato,bhendi,keera,kanda,dosakaya,potato,beans,sorakaya,carrot\n2024-01-05,,2,,,,,,,\n2024-01-06,1,,3,4,5,6,7,8,9\n", ""
        => ["bhendi 2024-01-05 2", "tomato 2024-01-06 1", "keera 2024-01-06 3", "kanda 2024-01-06 4", "dosakaya 2024-01-06 5",
            "potato 2024-01-06 6", "beans 2024-01-06 7", "sorakaya 2024-01-06 8", "carrot 2024-01-06 9"];
    stated_in_the_titles: "Market: Central\nCommodity:,Leek\nDate,Min,Max\n2024-01-05,3,5\n", "" => ["Leek/Central 2024-01-05 4 [3 5]"];
    flags_and_footnotes: "Item,Jan 2024,Feb 2024 (p),Mar 2024 1/\nLeek 2/,4¹,5 r,6 3/\n", ""
        => ["Leek/monthly 2024-01-01 4", "Leek/monthly 2024-02-01 5", "Leek/monthly 2024-03-01 6"];
    portuguese: "Data;Produto;Embalagem;Preço mínimo;Preço comum;Preço máximo\n5 de março de 2024;Alho;cx 10 kg;150,00;160,00;180,00\n", ""
        => ["Alho/cx 10 kg 2024-03-05 160 [150 180]"];
    japanese: "日付,市場,品目名,単位,高値,中値,安値\n2024年1月5日,大田,キャベツ,10kg,1500,1200,900\n", ""
        => ["キャベツ/大田/10kg 2024-01-05 1200 [900 1500]"];
    hindi: "दिनांक,मंडी,फसल,न्यूनतम भाव,अधिकतम भाव,मॉडल भाव\n5 अप्रैल 2024,इंदौर,प्याज,800,1400,1200\n", ""
        => ["प्याज/इंदौर 2024-04-05 1200 [800 1400]"];
    json_by_name_and_date: r#"{"Onion": {"2024-01-05": 4, "2024-01-06": 5}, "Leek": {"2024-01-05": 6}}"#, ""
        => ["Onion 2024-01-05 4", "Onion 2024-01-06 5", "Leek 2024-01-05 6"];
    json_dated_beside_its_list: r#"{"status": 200, "date": "2024-01-05", "prices": [{"item": "Leek", "price": 4}]}"#, ""
        => ["Leek 2024-01-05 4"];
    json_by_columns: r#"{"date": ["2024-01-05", "2024-01-06"], "price": [4, 5]}"#, "--product Leek"
        => ["Leek 2024-01-05 4", "Leek 2024-01-06 5"];
    column_numbers_of_a_data_frame: "0,1,2,3\ndate,item,unit,price\n2024-01-05,leek,kg,4\n", "" => ["leek/kg 2024-01-05 4"];
    products_by_their_codes: "date,item_code,price\n2024-01-05,917,4\n2024-01-05,1111,9\n", ""
        => ["917 2024-01-05 4", "1111 2024-01-05 9"];
    arrivals_with_their_unit: "date,commodity,arrivals_tonnes,modal_price\n2024-01-05,Leek,90,4\n", "" => ["Leek 2024-01-05 4 x90"];
    remarks_in_each_market_s_run: ",,Easton,,,,Weston,,,\nCommodity,Variety/Source,Low,High,Average Supply,Average Grade,Low,High,Average Supply,Average Grade\nLeek,Local,3,5,Good,Fair,4,6,Fair,Good\n", "--date 2024-01-05"
        => ["Leek/Local/Easton 2024-01-05 4 [3 5]", "Leek/Local/Weston 2024-01-05 5 [4 6]"];
    many_tiers_that_describe_the_columns: "指标名称,大蒜,生姜\n频率,日,日\n单位,元/公斤,元/公斤\n指标ID,S51,S52\n来源,农业部,农业部\n2022-03-04,8.1,7.2\n", ""
        => ["大蒜/kg/元 2022-03-04 8.1", "生姜/kg/元 2022-03-04 7.2"];
    statistics_among_the_markets: "Date,Centre,Commodity,Price\n2024-01-05,Delhi,Leek,4\n2024-01-05,Maximum Price,Leek,8\n", ""
        => ["Leek/Delhi 2024-01-05 4"];
    markets_by_their_codes: "date,premise_code,item,price\n2024-01-05,424,Leek,4\n2024-01-06,17,Leek,5\n", ""
        => ["Leek/424 2024-01-05 4", "Leek/17 2024-01-06 5"];
    row_numbers_of_a_data_frame: ",date,item,variety,price,unit\n0,2024-01-05,leek,pot,4,kg\n1,2024-01-06,leek,pot,5,kg\n", ""
        => ["leek/pot/kg 2024-01-05 4", "leek/pot/kg 2024-01-06 5"];
}

#[test]
fn says_which_column_would_keep_rows_apart() {
    let text = "date,product,origin,price\n2024-01-05,Leek,Goa,4\n2024-01-05,Leek,Pune,8\n";
    assert!(read(text, "").notes[0].contains("--column variety=origin"));
    assert_eq!(read(text, "--column variety=origin").quotes(), ["Leek/Goa 2024-01-05 4", "Leek/Pune 2024-01-05 8"]);
}

#[test]
fn a_region_and_coordinates_are_no_part_of_a_name() {
    let text = "date,admin1,admin2,market,latitude,longitude,commodity,price\n\
                2024-01-05,Coast,Kilifi,Malindi,-3.22,40.12,Leek,4\n2024-01-05,Eastern,Embu,Siakago,0,0,Leek,5\n";
    let place = |region: &str, latitude, longitude| Place { region: region.into(), latitude, longitude };
    for flags in ["", "--column region=admin1"] {
        let read = read(text, flags);
        assert_eq!(read.quotes(), ["Leek/Malindi 2024-01-05 4", "Leek/Siakago 2024-01-05 5"]);
        assert_eq!(read.sources[0].place, place("Coast", Some(-3.22), Some(40.12)));
        assert_eq!(read.sources[1].place, place("Eastern", None, None));
    }
    assert_eq!(read(text, "--column region=admin2").sources[0].place.region, "Kilifi");
    assert_eq!(
        read("date,item,price\n2024-01-05,Leek,4\n", "--market Puri --region Odisha").sources[0].place.region,
        "Odisha"
    );
}

#[test]
fn a_dollar_column_gives_the_exchange_rate() {
    let rows = |rates: [f64; 3]| {
        let dates = ["2020-01-15", "2020-02-15", "2023-03-15"].into_iter().zip(rates);
        let row = |(date, rate): (&str, f64)| format!("{date},Leek,KES,{},4\n{date},Salt,KES,1,0.01\n", 4.0 * rate);
        format!("date,commodity,currency,price,usdprice\n{}", dates.map(row).collect::<String>())
    };
    let [rate] = &read(rows([100.0, 104.0, 130.0]), "").indicators[..] else { panic!("one rate") };
    assert_eq!((rate.key.currency.as_str(), rate.key.every), ("KES", Every::Month));
    assert_eq!((rate.days[2].to_string(), &rate.values[..]), ("2023-03-01".into(), &[100.0, 104.0, 130.0][..]));
    assert!(read(rows([100.0; 3]), "").indicators.is_empty());
}

#[test]
fn date_in_the_name() {
    for name in ["rates-03-16-2023.csv", "2023_03_16.csv", "prices 16 March 2023 (1).csv", "p20230316.csv"] {
        let read = read_named(name, "product,price\nLeek,4\n", "").unwrap();
        assert_eq!(read.quotes(), ["Leek 2023-03-16 4"], "{name}");
        assert!(read.notes[0].contains("file's name"));
    }
}

#[test]
fn skipped_rows_have_their_line_and_reason() {
    let text = "date,product,price\r\n\r\n2024-01-05,\"Leek\r\nlarge\",0\r\n2024-02-30,Leek,4\n\n\n2024-01-05,,4\n\
                2024-01-05,Leek, red,4\n2024-01-05,Leek,ask\n2024-01-05,Leek,NA\n2024-01-06,Leek,-2\n2024-01-07,Leek,4";
    let read = read(text, "");
    let expected = [
        (3, "zero"),
        (5, "not a date"),
        (8, "no product"),
        (9, "more cells"),
        (10, "not a number"),
        (11, "no price"),
        (12, "below zero"),
    ];
    assert_eq!(read.skipped.len(), expected.len(), "{:?}", read.skipped);
    for ((line, reason), (wanted, words)) in read.skipped.iter().zip(expected) {
        assert!(*line == wanted && reason.contains(words), "{line}: {reason}");
    }
    assert_eq!(read.rows[0].1.line, 13);
}
