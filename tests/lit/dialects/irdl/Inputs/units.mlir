irdl.dialect @units {
  irdl.type @measure {
    %f32 = irdl.is f32
    %f64 = irdl.is f64
    %float = irdl.any_of(%f32, %f64)
    %name = irdl.base "#builtin.string"
    irdl.parameters(number: %float, unit: %name)
  }
  irdl.attribute @exact
  irdl.operation @add {
    %any = irdl.any
    %unit = irdl.any
    %measure = irdl.parametric @units::@measure<%any, %unit>
    irdl.operands(first: %measure, rest: variadic %measure)
    irdl.results(sum: %measure)
  }
  irdl.operation @repeat {
    %integer = irdl.base "!builtin.integer"
    %both = irdl.all_of(%integer)
    %exact = irdl.base @units::@exact
    %body = irdl.region(%both) with size 1
    %other = irdl.region
    irdl.operands(start: optional %integer, limits: variadic %integer)
    irdl.attributes {"mode" = %exact}
    irdl.regions(body: %body, otherwise: %other)
  }
}
