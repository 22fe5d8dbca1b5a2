//! Dates. Records have them as free text, and PGN and SGF each want one form.

use crate::rules::plain;

/// As much of a date as is known for sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u16,
    month: Option<u16>,
    day: Option<u16>,
}

/// The numbers and words of a date, and of any time after it.
fn fields(text: &str) -> Vec<String> {
    let text: String = text.chars().map(plain).collect();
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '?' || c == 'T';
    let mut fields = Vec::from_iter(text.split(is_separator).filter(|field| !field.is_empty()));
    if let Some(&digits) =
        fields.first().filter(|digits| digits.len() == 8 && !digits.contains(char::is_alphabetic))
    {
        fields.splice(..1, [&digits[..4], &digits[4..6], &digits[6..]]);
    }
    fields.into_iter().map(String::from).collect()
}

fn days_in(year: u16, month: u16) -> u16 {
    jiff::civil::Date::new(year as i16, month as i8, 1).map_or(0, |first| first.days_in_month() as u16)
}

impl Date {
    /// Of a date that ends with its year and can be read both ways, as 01/02/2003 can, only the year is taken.
    pub fn read(text: &str) -> Option<Date> {
        let fields = fields(text);
        let number = |index: usize| fields.get(index)?.parse::<u16>().ok().filter(|&number| number > 0);
        let place = (0..fields.len()).find(|&index| fields[index].len() == 4 && number(index).is_some())?;
        let (month, day) = match (place, number(0), number(1)) {
            (0, ..) => (number(1), number(2)),
            (2, Some(one), Some(other)) if one == other || one.max(other) > 12 => {
                (Some(one.min(other)), Some(one.max(other)))
            }
            _ => (None, None),
        };
        let (year, month) = (number(place)?, month.filter(|&month| month <= 12));
        Some(Date {
            year,
            month,
            day: month.and_then(|month| day.filter(|&day| day <= days_in(year, month))),
        })
    }

    /// For what a caller has typed, of which no part may be passed over.
    pub fn read_whole(text: &str) -> Option<Date> {
        let given = fields(text).iter().filter(|field| !field.starts_with('?')).count();
        Date::read(text).filter(|date| given == 1 + date.month.iter().chain(&date.day).count())
    }

    /// The earliest day that it can mean, as in 19980501.
    pub fn first_day(self) -> u32 {
        self.digits(self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    pub fn last_day(self) -> u32 {
        let month = self.month.unwrap_or(12);
        self.digits(month, self.day.unwrap_or_else(|| days_in(self.year, month)))
    }

    fn digits(self, month: u16, day: u16) -> u32 {
        u32::from(self.year) * 10_000 + u32::from(month * 100 + day)
    }

    pub fn pgn(self) -> String {
        let [month, day] =
            [self.month, self.day].map(|part| part.map_or("??".into(), |part| format!("{part:02}")));
        format!("{:04}.{month}.{day}", self.year)
    }

    pub fn sgf(self) -> String {
        self.pgn().trim_end_matches(['?', '.']).replace('.', "-")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_certain() {
        for (text, days) in [
            ("19980507", Some((19980507, 19980507))),
            ("１９９８年5月7日上午", Some((19980507, 19980507))),
            ("20091120-09：00", Some((20091120, 20091120))),
            ("2026-01-31T08:15:00.000Z", Some((20260131, 20260131))),
            ("13-6-2009", Some((20090613, 20090613))),
            ("2000.02.??", Some((20000201, 20000229))),
            ("2001-02-30", Some((20010201, 20010228))),
            ("1-7-2009", Some((20090101, 20091231))),
            ("0000-00-00", None),
            ("????.??.??", None),
        ] {
            assert_eq!(Date::read(text).map(|date| (date.first_day(), date.last_day())), days, "{text}");
        }
        let is_whole = |text| Date::read_whole(text).is_some();
        assert_eq!(
            ["1998", "1998.05.??", "2001-02-30", "1-7-2009"].map(is_whole),
            [true, true, false, false]
        );
    }
}
