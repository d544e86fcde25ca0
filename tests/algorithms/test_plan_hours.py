from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tourkg.algorithms.plans.clock import hhmm
from tourkg.algorithms.plans.hours import stated_hours

MONDAY, TUESDAY, SATURDAY = date(2027, 5, 10), date(2027, 5, 11), date(2027, 5, 15)
WINTER, LABOUR_DAY, HOLIDAY_MONDAY = date(2027, 1, 12), date(2027, 5, 1), date(2027, 4, 5)
CLOSED, UNKNOWN = "", None


@pytest.mark.parametrize(
    ("text", "day", "expected"),
    [
        ("08:30-17:00", TUESDAY, "08:30-17:00"),
        ("８：３０～１７：００", TUESDAY, "08:30-17:00"),
        ("上午9点至下午4点半", TUESDAY, "09:00-16:30"),
        ("9:00-5:00", TUESDAY, "09:00-17:00"),
        ("18:00-次日02:00", TUESDAY, "18:00-24:00"),
        ("08:00-11:30，13:30-17:00", TUESDAY, "08:00-11:30,13:30-17:00"),
        ("全天", MONDAY, "00:00-24:00"),
        ("24小时开放", MONDAY, "00:00-24:00"),
        ("全年 09:00-17:00", MONDAY, "09:00-17:00"),
        ("周一闭馆", MONDAY, CLOSED),
        ("周一闭馆", TUESDAY, UNKNOWN),
        ("周一全天闭馆", MONDAY, CLOSED),
        ("周一全天闭馆", TUESDAY, UNKNOWN),
        ("每周一、二休馆", TUESDAY, CLOSED),
        ("09:00-17:00 周一闭馆", TUESDAY, "09:00-17:00"),
        ("09:00-17:00 周一闭馆", MONDAY, CLOSED),
        ("09:00-17:00（周一闭馆）", MONDAY, CLOSED),
        ("09:00-17:00（周一闭馆）", TUESDAY, "09:00-17:00"),
        ("周二至周日 09:00-17:00", MONDAY, CLOSED),
        ("周二至周日 09:00-17:00", SATURDAY, "09:00-17:00"),
        ("工作日9:00-17:00，周末9:00-20:00", SATURDAY, "09:00-20:00"),
        ("9:00-17:00，周末9:00-20:00", TUESDAY, "09:00-17:00"),
        ("9:00开馆，17:00闭馆", TUESDAY, "09:00-17:00"),
        ("旺季7:00-18:00 淡季8:00-16:30", WINTER, "08:00-16:30"),
        ("4月1日-10月31日 07:00-18:00；11月1日-次年3月31日 08:00-16:30", WINTER, "08:00-16:30"),
        ("07:00-18:00（4月1日-10月31日）；08:00-16:30（11月1日-3月31日）", TUESDAY, "07:00-18:00"),
        ("04/01-10/31 周二-周日 08:30-17:00；11/01-03/31 周二-周日 08:30-16:30", WINTER, "08:30-16:30"),
        ("09:00-17:00；12月-2月闭园", WINTER, CLOSED),
        ("2020年5月1日-5月31日闭馆", TUESDAY, UNKNOWN),
        ("春节 06:30-16:00", TUESDAY, UNKNOWN),
        ("春节 06:30-16:00", LABOUR_DAY, UNKNOWN),
        ("法定节假日 09:00-12:00", SATURDAY, UNKNOWN),
        ("09:00-12:00（节假日）", SATURDAY, UNKNOWN),
        ("国庆节全天开放", SATURDAY, UNKNOWN),
        ("劳动节,国庆节 07:30-18:00，春节 08:30-16:30", LABOUR_DAY, "07:30-18:00"),
        ("周一闭馆（法定节假日除外）", HOLIDAY_MONDAY, UNKNOWN),
        ("周一闭馆（法定节假日除外）", MONDAY, CLOSED),
        ("周一闭馆", HOLIDAY_MONDAY, CLOSED),
        ("暂停开放", TUESDAY, CLOSED),
        ("因装修暂停营业，恢复时间另行通知", TUESDAY, CLOSED),
        ("目前暂停游客参观", TUESDAY, CLOSED),
        ("遇大风天气关闭", TUESDAY, UNKNOWN),
        ("暂停售票", TUESDAY, UNKNOWN),
        ("藏书楼周一关闭", MONDAY, UNKNOWN),
        ("索道：10:00-15:00；周末10:00-16:00\n景区开放时间：08:00-17:00", SATURDAY, "08:00-17:00"),
        ("9am-5pm, closed Mondays", MONDAY, CLOSED),
        ("9am-5pm, closed Mondays", TUESDAY, "09:00-17:00"),
        ("Tuesday to Sunday 10:00 AM - 6:30 PM", SATURDAY, "10:00-18:30"),
        ("Open daily 9:00-17:00", MONDAY, "09:00-17:00"),
        ("Open 24 hours", MONDAY, "00:00-24:00"),
        ("Temporarily closed", TUESDAY, CLOSED),
        ("24/7", MONDAY, "00:00-24:00"),
        ("Tu-Su 09:00-12:00,13:00-17:00", TUESDAY, "09:00-12:00,13:00-17:00"),
        ("Tu-Su 09:00-17:00", MONDAY, CLOSED),
        ("Apr-Oct 08:00-18:00; Nov-Mar 09:00-16:00; Mo off", WINTER, "09:00-16:00"),
        ("Mo off", MONDAY, CLOSED),
        ("Mo off", TUESDAY, UNKNOWN),
        ("PH 09:00-12:00", TUESDAY, UNKNOWN),
        ("Mo-Su 09:00-17:00; PH 10:00-12:00", LABOUR_DAY, "10:00-12:00"),
        ("Mo-Su 09:00-17:00; PH 10:00-12:00", SATURDAY, "09:00-17:00"),
        ("以现场公示为准", TUESDAY, UNKNOWN),
    ],
)
def test_what_written_hours_say_of_a_day(text, day, expected):
    openings = stated_hours(text, day, (116.4, 39.9)).openings
    found = None if openings is None else ",".join(f"{hhmm(one.opens)}-{hhmm(one.closes)}" for one in openings)
    assert found == expected


@pytest.mark.parametrize(
    "text", ["8:30-17:00（16:10停止入园）", "8:30-17:00；最晚入园时间：16:10", "8:30am-5pm (last entry 4:10pm)"]
)
def test_the_last_entry(text):
    assert stated_hours(text, TUESDAY).openings == ((510, 1020, 970),)


_PIECES = "周一|至|周日|9:00|-|17:30|99|点|月|13月|闭馆|暂停|(|)|,|;|节假日|除外|停止入园|Mo|off|pm|/|全天|年|日| "


@given(st.lists(st.sampled_from(_PIECES.split("|")), max_size=12).map("".join))
def test_any_text_gives_sound_times(text):
    for one in stated_hours(text, MONDAY).openings or ():
        assert 0 <= one.opens < one.last_entry <= one.closes <= 1440
