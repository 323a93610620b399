//! The labels that public datasets put in their file names.

use stillyou::Sex;

use super::Labels;

pub const UTKFACE_GROUPS: [&str; 5] = ["white", "black", "asian", "indian", "other"];
/// All-Age-Faces lists its women first.
const FIRST_AAF_MAN: u32 = 7381;

fn number(digits: &str) -> Option<u32> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

pub fn labels(file_name: &str) -> Option<Labels> {
    let stem = file_name.split('.').next()?;
    let aged = |age: &str| Some(Labels { age: Some(number(age)? as f32), ..Default::default() });
    match stem.split('_').collect::<Vec<_>>()[..] {
        [single] => {
            let (id, age) = single.split_once(['A', 'a'])?;
            let labels = aged(age.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()))?;
            match (id.len(), number(id)?) {
                (3, _) => Some(Labels { person: Some(id.into()), ..labels }),
                (5, index) => {
                    let sex = if index < FIRST_AAF_MAN { Sex::Female } else { Sex::Male };
                    Some(Labels { sex: Some(sex), group: Some("aaf".into()), ..labels })
                }
                _ => None,
            }
        }
        [pair, "0" | "1"] if pair.len() == 4 => Some(Labels { pair: Some(number(pair)?), ..Default::default() }),
        [id, ref name @ .., age, sex @ ("m" | "f" | "M" | "F")] if !name.is_empty() && number(id).is_some() => {
            Some(Labels { person: Some(name.join("_").trim().into()), sex: sex.parse().ok(), ..aged(age)? })
        }
        // A few of UTKFace's names lack the group.
        [age, sex @ ("0" | "1"), ref group @ .., time] if time.len() >= 14 => {
            let group = group.first().and_then(|group| UTKFACE_GROUPS.get(number(group)? as usize));
            let sex = if sex == "0" { Sex::Male } else { Sex::Female };
            Some(Labels { sex: Some(sex), group: group.map(|group| group.to_string()), ..aged(age)? })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_datasets_names_are_read() {
        let read =
            |name| labels(name).map(|l| format!("{:?} {:?} {:?} {:?} {:?}", l.age, l.person, l.sex, l.group, l.pair));
        for (name, expected) in [
            ("001A43b.JPG", r#"Some(43.0) Some("001") None None None"#),
            ("066a03.jpg", r#"Some(3.0) Some("066") None None None"#),
            ("07434A02.jpg", r#"Some(2.0) None Some(Male) Some("aaf") None"#),
            ("9_1_3_20161219225721496.jpg.chip.jpg", r#"Some(9.0) None Some(Female) Some("indian") None"#),
            ("39_1_20170116174525125.jpg", "Some(39.0) None Some(Female) None None"),
            ("12_GraceHopper_78_f.jpg", r#"Some(78.0) Some("GraceHopper") Some(Female) None None"#),
            ("0412_1.jpg", "None None None None Some(412)"),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected));
        }
        assert!(["holiday.jpg", "IMG_0001.jpg", "A.jpg", "", "éaé.png"].into_iter().all(|name| read(name).is_none()));
    }
}
