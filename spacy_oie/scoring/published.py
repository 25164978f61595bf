"""Published figures, in percent, to set beside ours."""

PUBLISHED = {
    ("carb-test", "carb"): "F1 56.3 (DualOIE), 53.1 (CycleOIE); AUC 39.0 (CycleOIE)",
    ("carb-test", "carb-1-1"): "F1 51.9 (DiffIE), 47.4 (CycleOIE)",
    ("carb-test", "oie16-c"): "F1 68.7 (CycleOIE)",
    ("carb-test", "wire57-c"): "F1 40.0 (OpenIE6), 39.8 (CycleOIE)",
    ("benchie-fl-test", "benchie"): "F1 21.0 (MinIE's published output, by our exact match)",
    ("wire57", "wire57"): "F1 36.5 (Menezes and Roth), 30.9 (the rule-learning thesis)",
    ("lsoie-wiki-test", "lsoie"): "F1 31.8 (the rule-learning thesis)",
    ("lsoie-science-test", "lsoie"): "F1 35.5 (the rule-learning thesis, on science and wiki together)",
}
