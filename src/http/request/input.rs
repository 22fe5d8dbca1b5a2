//! A JSON body or a query, read into a request's type. A refusal knows which field is at fault and why, so that it
//! can be put in the caller's language.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::complaint::{Complaint, Expected, InputError};

pub enum Input {
    Null,
    Bool(bool),
    Whole(i128),
    Fraction,
    Text(String),
    /// The value of a query parameter, which is whatever its field wants it to be.
    Word(String),
    List(Vec<Input>),
    /// In the order given, and with a field that was given twice still there twice.
    Object(Vec<(String, Input)>),
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Input, D::Error> {
        json.deserialize_any(AnyJson)
    }
}

struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Input;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Input, E> {
        Ok(Input::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Input, E> {
        Ok(Input::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Input, E> {
        Ok(Input::Whole(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Input, E> {
        Ok(Input::Whole(value.into()))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Input, E> {
        Ok(Input::Fraction)
    }

    fn visit_str<E>(self, value: &str) -> Result<Input, E> {
        Ok(Input::Text(value.to_owned()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Input, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Input::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut fields: A) -> Result<Input, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>().map(Input::Object)
    }
}

macro_rules! whole_numbers {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
            self.whole_number(visitor)
        }
    )+};
}

impl Input {
    fn whole_number<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        let number = match self {
            Input::Whole(number) => Some(number),
            Input::Word(word) => word.parse().ok(),
            _ => None,
        };
        let visited: Option<Result<_, InputError>> =
            match number.map(|number| (u64::try_from(number), i64::try_from(number))) {
                Some((Ok(number), _)) => Some(visitor.visit_u64(number)),
                Some((_, Ok(number))) => Some(visitor.visit_i64(number)),
                _ => None,
            };
        visited.and_then(Result::ok).ok_or_else(|| Expected::WholeNumber.into())
    }
}

/// It reads what requests are made of. Anything else takes the value as it is.
impl<'de> Deserializer<'de> for Input {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        match self {
            Input::Null => visitor.visit_unit(),
            Input::Bool(value) => visitor.visit_bool(value),
            Input::Whole(_) | Input::Fraction => self.whole_number(visitor),
            Input::Text(_) | Input::Word(_) => self.deserialize_string(visitor),
            Input::List(_) => self.deserialize_seq(visitor),
            Input::Object(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i32 deserialize_i64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        match self {
            Input::Bool(value) => visitor.visit_bool(value),
            Input::Word(word) => visitor.visit_bool(word.parse().map_err(|_| Expected::Boolean)?),
            _ => Err(Expected::Boolean.into()),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        match self {
            // PostgreSQL can neither store one nor look for it.
            Input::Text(text) | Input::Word(text) if text.contains('\0') => Err(Complaint::HoldsNul.into()),
            Input::Text(text) | Input::Word(text) => visitor.visit_string(text),
            _ => Err(Expected::Text.into()),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        if let Input::Null = self { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, InputError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, InputError> {
        match self {
            Input::Text(text) | Input::Word(text) => visitor.visit_enum(StrDeserializer::new(&text)),
            _ => Err(Expected::OneOf(choices).into()),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        let Input::List(items) = self else { return Err(Expected::List.into()) };
        visitor.visit_seq(Items(items.into_iter().enumerate()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        let Input::Object(fields) = self else { return Err(Expected::Object.into()) };
        visitor.visit_map(Fields { rest: fields.into_iter(), current: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, InputError> {
        self.deserialize_map(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any!(i8 i16 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier);
}

struct Items(std::iter::Enumerate<std::vec::IntoIter<Input>>);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = InputError;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, InputError> {
        let read = |(index, item)| {
            seed.deserialize(item).map_err(|error: InputError| error.within(&format!("[{index}]")))
        };
        self.0.next().map(read).transpose()
    }
}

struct Fields {
    rest: std::vec::IntoIter<(String, Input)>,
    current: Option<(String, Input)>,
}

impl<'de> de::MapAccess<'de> for Fields {
    type Error = InputError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, InputError> {
        self.current = self.rest.next();
        self.current.as_ref().map(|(name, _)| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, InputError> {
        let (name, value) = self.current.take().unwrap_or((String::new(), Input::Null));
        seed.deserialize(value).map_err(|error| error.within(&name))
    }
}
