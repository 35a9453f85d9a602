"""The functions that async's runtime has once for each of tokens, values and groups."""

from __future__ import annotations

# The names after "mlirAsyncRuntime", the parameters, and the call into async.ll.
_FAMILIES = [
    ("EmplaceToken EmplaceValue", "ptr %f", "void @async.settle(ptr %f, i1 false)"),
    ("SetTokenError SetValueError", "ptr %f", "void @async.settle(ptr %f, i1 true)"),
    ("IsTokenError IsValueError IsGroupError", "ptr %f", "i1 @async.has_failed(ptr %f)"),
    ("AwaitToken AwaitValue AwaitAllInGroup", "ptr %f", "void @async.await(ptr %f)"),
    (
        "AwaitTokenAndExecute AwaitValueAndExecute AwaitAllInGroupAndExecute",
        "ptr %f, ptr %handle, ptr %resume",
        "void @async.then(ptr %f, ptr %handle, ptr %resume)",
    ),
]


def define_async_synonyms() -> str:
    text = ""
    for names, parameters, call in _FAMILIES:
        type = call.split()[0]
        body = f"call {call}\nret void" if type == "void" else f"%r = call {call}\nret {type} %r"
        for name in names.split():
            text += f"define linkonce {type} @mlirAsyncRuntime{name}({parameters}) {{\n{body}\n}}\n"
    return text
