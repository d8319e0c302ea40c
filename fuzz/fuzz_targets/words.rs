//! The parsers of short texts: material, board sizes, points, and a solution's verdicts.

#![no_main]

use scacco::count::{Material, Question, Rule, parse_shape};
use scacco::grade::read_verdicts;
use scacco::parse::Letters;
use scacco::xiangqi::Point;

libfuzzer_sys::fuzz_target!(|text: &str| {
    read_verdicts(text);
    if let Ok(point) = text.parse::<Point>() {
        assert_eq!(point.to_string().parse(), Ok(point));
    }
    let (material, shape) = text.split_once('\n').unwrap_or((text, "8x8"));
    for letters in [Letters::English, Letters::Italian] {
        if let (Ok(material), Ok(shape)) = (Material::parse(material, letters), parse_shape(shape))
        {
            assert_eq!(
                Material::parse(&material.to_string(), Letters::English).as_ref(),
                Ok(&material)
            );
            assert!(
                Question::new(material, Rule::Enemies, shape).unwrap().placements().leading_zeros()
                    >= 256 - 237
            );
        }
    }
});
