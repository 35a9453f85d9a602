// What lowered frac programs call. A ratio is [numerator, denominator]; undefined is [0, 0].

// The ratio of two wide integers.
func.func private @frac.reduce(%numerator: i128, %denominator: i128) -> vector<2xi64> {
  %zero = arith.constant 0 : i128
  %undefined = arith.constant dense<0> : vector<2xi64>
  %has_denominator = arith.cmpi ne, %denominator, %zero : i128
  %ratio = scf.if %has_denominator -> vector<2xi64> {
    // Euclid's algorithm. The divisor takes the sign of the denominator.
    %top = math.absi %numerator : i128
    %bottom = math.absi %denominator : i128
    %common:2 = scf.while (%a = %top, %b = %bottom) : (i128, i128) -> (i128, i128) {
      %more = arith.cmpi ne, %b, %zero : i128
      scf.condition(%more) %a, %b : i128, i128
    } do {
    ^bb0(%a: i128, %b: i128):
      %rest = arith.remui %a, %b : i128
      scf.yield %b, %rest : i128, i128
    }
    %sign = arith.divsi %denominator, %bottom : i128
    %divisor = arith.muli %common#0, %sign : i128
    %n = arith.divsi %numerator, %divisor : i128
    %d = arith.divsi %denominator, %divisor : i128

    %limit = arith.constant 9223372036854775808 : i128
    %size = math.absi %n : i128
    %larger = arith.maxui %size, %d : i128
    %fits = arith.cmpi ult, %larger, %limit : i128
    %short_n = arith.trunci %n : i128 to i64
    %short_d = arith.trunci %d : i128 to i64
    %pair = vector.from_elements %short_n, %short_d : vector<2xi64>
    %checked = arith.select %fits, %pair, %undefined : vector<2xi64>
    scf.yield %checked : vector<2xi64>
  } else {
    scf.yield %undefined : vector<2xi64>
  }
  return %ratio : vector<2xi64>
}

func.func private @frac.print(%ratio: vector<2xi64>) {
  %n = vector.extract %ratio[0] : i64 from vector<2xi64>
  %d = vector.extract %ratio[1] : i64 from vector<2xi64>
  cf.switch %d : i64, [default: ^fraction, 0: ^undefined, 1: ^whole]
^undefined:
  vector.print str "undefined\n"
  return
^whole:
  vector.print %n : i64
  return
^fraction:
  vector.print %n : i64 punctuation <no_punctuation>
  vector.print str "/"
  vector.print %d : i64
  return
}
