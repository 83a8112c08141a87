/* The rules for signs, metadata, frequencies, flows, starts and routes. */
#include "judging.h"

#define SIGN(markup) AIRPORT "20 10.001 20.001 90 0 2 " markup
#define USE(runway, operations) "1110 " runway " 118000 " operations " all 000359 000359 / "
#define FLOW(name) "1000 " name " / 1101 09 left / " USE("09", "arrivals|departures")
#define GATE "1300 10.002 20 0 gate all / "

/* The runway runs 1,096 m east along latitude 10, and a thousandth of a degree is 110 m. */
#define ZONES "1204 arrival 09,27 / 1204 departure 09,27 / "
#define ALONG(from, to) "1202 " from " " to " twoway runway 09/27 / " ZONES
#define ENDS "1201 10 20 both 0 / 1201 10 20.01 both 1 / "
#define ROUTE AIRPORT ENDS ALONG("0", "1") /* To line 9. */
#define APRON "1201 10.002 20 both 0 / 1201 10.002 20.002 both 1 / 1202 0 1 twoway taxiway_C / "

static const example airports[] = {
    {SIGN("{@L}A1{@Y,^l}B_2|C{@R}09-27{no-entry,@@,@B}5{}"), ""},
    {SIGN("{@Y}EXIT 1{^r}"), "sign-markup:5"},
    {SIGN("A"), "sign-markup:5"},
    {SIGN("{@B}A"), "sign-markup:5"},
    {SIGN("{@L,^r}"), "sign-markup:5"},
    {SIGN("{@Y}a"), "sign-markup:5"},
    {SIGN("{@Y,^x}"), "sign-markup:5"},
    {SIGN("{@Y,}"), "sign-markup:5"},
    {SIGN("{@Y}A{^r"), "sign-markup:5"},
    {SIGN("{@Q}"), "sign-markup:5"},
    {SIGN("{@Y}A{@@}B{@@}"), "sign-markup:5"},
    {SIGN(""), "sign-markup:5"},

    {AIRPORT "1302 datum_lat 10.016 / 1302 datum_lon 20.02 / 1302 icao_code / 1302 city Nan", ""},
    {AIRPORT "1302 datum_lat -10 / 1302 datum_lon 20", "far-datum:5"},
    {AIRPORT "1302 datum_lat 10 / 1302 datum_lon 20.03", "far-datum:6"},
    {AIRPORT "1302 datum_lat -10", "bad-metadata:5 far-datum:5"},
    {AIRPORT "1302 datum_lat 10N / 1302 datum_lon 20", "bad-metadata:5"},
    {AIRPORT "1302 icao_code XABC / 1302 iata_code AB1 / 1302 gui_label 3d / 1302 state 7 / 1302 "
             "region_code K1",
     "bad-metadata:5 bad-metadata:6 bad-metadata:7 bad-metadata:8"},
    {AIRPORT "1302 faa_code 1A2 / 1302 local_code ABC", "bad-metadata:6"},
    {AIRPORT "1302 transition_alt 11000 / 1302 transition_level 130", ""},
    {AIRPORT "1302 transition_alt 5000 / 1302 transition_level 130", "bad-metadata:6"},
    {AIRPORT "1302 transition_level FL130", "bad-metadata:5"},

    {"1 0 0 0 T Back / " RUNWAY_ROW("30", "1", "09", "27", "19.99"), "runway-heading:4"},
    {"1 0 0 0 T True / " RUNWAY_ROW("30", "1", "07T", "25T", "20.01"), ""},
    {"1 0 0 0 T True / " RUNWAY_ROW("30", "1", "11T", "29T", "20.01"), "runway-heading:4"},
    {AIRPORT "105 0 0 0 0.5 1.5 0 0", "out-of-range:5"},

    {AIRPORT GATE "54 11872 / 53 12190 / 50 11000 / 55 25000", ""},
    {AIRPORT GATE "1054 118005 / 54 11800 / 53 11800", ""},
    {AIRPORT "1051 117000 / 1055 118020 / 1056 121510",
     "bad-frequency:5 bad-frequency:6 bad-frequency:7"},
    {AIRPORT GATE "1053 118000 / 1054 118000", "bad-frequency:7"},
    {AIRPORT "1053 121900", "atc-service:5"},
    {AIRPORT GATE "1054 250000", "atc-service:6"},
    {AIRPORT "1054 118000 / 1300 10.002 20 0 misc all", "no-parking:5"},

    {AIRPORT FLOW("East") "1001 TEST 350 170 99 / 1004 2200 0600", ""},
    {AIRPORT FLOW("East") FLOW("East"), "bad-flow:8"},
    {AIRPORT FLOW("East") USE("27", "arrivals"), "bad-flow:5"},
    {AIRPORT "1000 East / 1101 09 left / " USE("09", "arrivals"), "bad-flow:5"},
    {AIRPORT "1000 East / " USE("09", "arrivals") USE("27", "departures"), "bad-flow:5"},
    {AIRPORT FLOW("East") "1001 TEST 90 90 9 / 1004 0960 1100 / 1002 TEST -1",
     "bad-flow:8 bad-flow:9 bad-flow:10"},
    {AIRPORT FLOW("East") USE("09L", "arrivals"), "unknown-runway:8"},
    {"1 0 0 0 T Late / " FLOW("East") RUNWAY, ""},

    {AIRPORT GATE "1301 C airline dlh BAW", ""},
    {AIRPORT GATE "1301 C airline dlh,baw", "bad-airlines:6"},
    {AIRPORT "1300 10.002 20 0 hangar all / 1301 A cargo", "start-use:6"},

    {ROUTE "1201 10.002 20 both 2 / 1202 0 2 twoway taxiway / " ZONES
           "1201 10.002 20.002 both 3 / 1202 2 3 twoway taxiway / " GATE,
     ""},
    {ROUTE "1201 10.002 20 both 2 / 1202 0 2 twoway taxiway", "active-zone:11"},
    {ROUTE "1201 10.002 20 both 2 / 1202 0 2 twoway taxiway / " ZONES, "active-zone:11"},
    {AIRPORT ENDS "1201 10.003 20 both 2 / 1201 10.003 20.01 both 3 / 1202 0 1 twoway runway 09/27 "
                  "/ 1206 2 3 twoway / " ZONES,
     ""},
    {ROUTE "1204 ils 18", "unknown-runway:10"},
    {ROUTE "1300 10.0002 20.005 0 gate all / 1300 10.0002 20.006 0 misc all", "near-runway:10"},
    {ROUTE "1201 10.0003 20 both 2 / 1201 10.0003 20.01 both 3 / 1206 2 3 twoway",
     "near-runway:12"},
    {ROUTE "1201 10.0004 20 both 2 / 1201 10.0004 20.01 both 3 / 1206 2 3 twoway", ""},
    {AIRPORT "1201 10 20 both 0 / 1201 10.0001 20.01 both 1 / " ALONG("0", "1"), "runway-route:7"},
    {AIRPORT "1201 10 20 both 0 / 1201 10 20.0101 both 1 / " ALONG("0", "1"), "runway-route:7"},
    {AIRPORT "1201 10 20 both 0 / 1201 10 20.007 both 1 / " ALONG("0", "1"), "runway-route:4"},
    {AIRPORT ENDS "1201 10 20.005 both 2 / " ALONG("0", "2") ALONG("1", "2"), ""},
    {AIRPORT ENDS "1201 10 20.005 both 2 / " ALONG("0", "1") ALONG("1", "2"), "runway-route:4"},
    {AIRPORT APRON "1201 10.003 20 both 2 / 1201 10.003 20.002 both 3 / 1202 2 3 twoway taxiway",
     "cut-off-route:10"},
    {AIRPORT APRON "1201 10.001 20.001 both 2 / 1201 10.003 20.001 both 3 / 1206 2 3 twoway",
     "unjoined-edges:10"},
    {AIRPORT APRON "1201 10.00204 20.001 both 2 / 1201 10.003 20.001 both 3 / 1206 2 3 twoway",
     "unjoined-edges:7"},
    {AIRPORT APRON "1201 10.00206 20.001 both 2 / 1201 10.003 20.001 both 3 / 1206 2 3 twoway", ""},
};

START_TEST(traffic_is_judged)
{
    EXPECT(check(apt_scene(airports[_i].text), false), airports[_i].findings);
}
END_TEST

/* What follows is on line 10. */
#define SITE FIELD FENCE
#define JETWAY(lon, size) "1500 10.002 " lon " 0 0 " size " 0 15 0 / "

static const example submissions[] = {
    {"17 0 0 0 T Town Airport / 102 H1 10 20 0 9 9 1 0 0 0.25 0", "name-style:3"},
    {"17 0 0 0 T Mint Intl / 102 H1 10 20 0 9 9 1 0 0 0.25 0", ""},
    {SITE "1302 country DEU Germany", ""},
    {SITE "1302 country Germany", "bad-metadata:10"},
    {SITE "1051 118005", "bad-frequency:10"},
    {SITE FLOW("Any"), ""},
    {SITE FLOW("Any") FLOW("Other"), "flow-winds:13"},
    {SITE FLOW("East") "1001 TEST 0 180 99", "flow-winds:10"},
    {SITE FLOW("West") "1001 TEST 180 360 99 / " FLOW("Any"), "flow-winds:10"},
    {SITE FLOW("Brief") "1004 1000 1030 / 1003 TEST 21 / " FLOW("Any"),
     "unlikely-value:13 unlikely-value:14"},
    {"1 0 1 0 TEST Field / " RUNWAY " / " FENCE FLOW("Any") "1056 119000", "bad-frequency:12"},
    {"1 0 1 0 TEST Field / " RUNWAY " / " FENCE FLOW("Any") "1056 118000", ""},
    {SITE GATE "1301 D none / " GATE "1301 E none", "unlikely-value:12"},
    {SITE JETWAY("20", "1") JETWAY("20.0001", "11"), ""},
    {SITE JETWAY("20", "1") JETWAY("20.0002", "11"), "jetway-door:11"},
    {SITE "1201 10.002 20 both 0 / 1201 10.002 20.002 both 1 / 1206 0 1 twoway", "no-trucks:12"},
    {SITE "1201 10.002 20 both 0 / 1201 10.002 20.002 both 1 / 1202 0 1 twoway taxiway Alpha",
     "name-style:12"},
    {"1 0 0 0 T Field / " RUNWAY_ROW("30", "15", "09", "27", "20.01") " / " FENCE,
     "gateway-item:4"},
    {"1 0 0 0 T Field / 100 30 1 0 0.25 1 2 0 09 10 20 0 0 0 0 0 0 27 10 20.01 0 0 0 0 0 0 "
     "/ " FENCE,
     "runway-lights:4"},
};

START_TEST(advice_comes_only_for_the_gateway)
{
    EXPECT(check(apt_scene(submissions[_i].text), false), "");
    EXPECT(check(apt_scene(submissions[_i].text), true), submissions[_i].findings);
}
END_TEST

TCase *traffic_case(void)
{
    TCase *tests = tcase_create("traffic");
    tcase_add_loop_test(tests, traffic_is_judged, 0, COUNT_OF(airports));
    tcase_add_loop_test(tests, advice_comes_only_for_the_gateway, 0, COUNT_OF(submissions));
    return tests;
}
