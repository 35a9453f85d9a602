// No name, string or type can end a label, or add a field or a port to a record.
// RUN: pyopt %s --allow-unregistered-dialect --view-op-graph=max-label-len=99 -o /dev/null 2>&1 \
// RUN:   | FileCheck %s
// CHECK: label = "a.\"]; x -\> y; \\ : (!a.b<\"\\22]; x -> y\">)\lkey\"\n\|: \"\{\<p\>\\\\N\}\"\l";
// CHECK: label = "{a.\<b\>\|\{c\}\n\"\l}", shape = Mrecord

"a.\22]; x -> y; \\"() ({
  "a.<b>|{c}\n\22"() : () -> ()
}) {"key\22\n|" = "{<p>\\N}"} : () -> !a.b<"\22]; x -> y">
