"""The odds as people see them: under a form, on a sheet’s own page, and in the GM’s grid."""
