package cases

var server = []Case{}
