package cases

var clusters = []Case{}
