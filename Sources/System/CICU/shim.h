// Empty on purpose: this module only brings ICU's flags. See CCollation.
