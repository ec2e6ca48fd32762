package cases

var data = []Case{}
