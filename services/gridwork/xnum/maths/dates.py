"""Dates, in the Gregorian calendar, from the year 1 to 9999."""

from datetime import date

from gridwork.xnum.maths.function import function

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@function()
def leap_year(year: int) -> bool:
    """The year has 366 days."""
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


@function()
def day_number(year: int, month: int, day: int) -> int | None:
    """The days since 1 January 1970; subtract two to get the days between them."""
    try:
        return (date(year, month, day) - date(1970, 1, 1)).days
    except (ValueError, OverflowError):
        return None


@function()
def valid_date(year: int, month: int, day: int) -> bool:
    """There is such a day."""
    return day_number(year, month, day) is not None


@function()
def weekday(year: int, month: int, day: int) -> str | None:
    """The day's name: `"Monday"`."""
    days = day_number(year, month, day)
    return None if days is None else WEEKDAYS[(days + 3) % 7]


@function()
def unix_time(
    year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0
) -> int | None:
    """The seconds since the start of 1970."""
    days = day_number(year, month, day)
    if days is None or not (0 <= hour < 24 and 0 <= minute < 60 and 0 <= second < 60):
        return None
    return ((days * 24 + hour) * 60 + minute) * 60 + second
