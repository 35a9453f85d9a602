// Dag operators and small helpers.

def ins;
def outs;
class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }
class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}
class snakeCaseToCamelCase<string str> {
  defvar cut = !find(str, "_");
  string ret = !if(!lt(cut, 0), firstCharToUpper<str>.ret,
      firstCharToUpper<!substr(str, 0, cut)>.ret # snakeCaseToCamelCase<!substr(str, !add(cut,
      1))>.ret);
}
