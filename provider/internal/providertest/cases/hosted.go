package cases

var hosted = []Case{}
