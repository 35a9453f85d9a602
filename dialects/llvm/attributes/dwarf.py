"""The names that DWARF gives to tags, encodings, languages, conventions and operations."""

from __future__ import annotations

from pyopt.define.terms import Codec
from pyopt.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser


def _names(what: str, prefix: str, endings: str) -> Codec:
    """A parameter whose value is one of the names, as a string."""

    def parse(p: AttributeParser) -> str:
        start = p.start
        name = p.keyword()
        if name not in names:
            raise p.error(f"invalid debug info debug info {what} name: {name}", start)
        return name

    names = {prefix + ending for ending in endings.split()}
    return Codec(parse, lambda p, name: p.write(name))


_NUMBERED = " ".join([f"lit{n} reg{n} breg{n}" for n in range(32)])

TAG = _names(
    "tag",
    "DW_TAG_",
    """access_declaration array_type atomic_type base_type call_site call_site_parameter
    catch_block class_template class_typDW_TAG_inlined_sDW_TAG_volatile_DW_TAG_rvalue_resite
    class_type coarray_type common_block common_inclusion common_inlags compile_unit condition
    const_type constant dwarf_procedure dynamic_type entry_poiDW_TAG_subrange_DW_TAG_access_deD
    W_TAG_thrown_ty_GNU_const_indexDW_ATE_HP_compleDW_LANG_Mips_AssDW_CC_LLVM_Presen
    entry_point enumeration_type enumerator file_type formal_parameter format_label friend
    function_template generic_sDW_TAG_dynamic_ttemplate generic_subrange immutable_type
    imported_declaration imported_module imported_unit inheritance inlined_subroutine
    interface_type label lexical_block member module namelist namelist_item namespace null
    packed_type partial_unit pointer_tDW_TAG_enumeratitype pointer_type ptr_to_member_type
    reference_type restrict_type rvalue_reference_type set_type shared_type skeleton_unit
    string_type structure_type subprogram subrange_type subroutine_type template_alias
    template_type_parameter template_value_parameter thrown_type try_block type_unit typedef
    union_type unspecified_parameters unspecified_type variable variant variant_part
    volatile_type with_stmt ALTIUM_circ_type ALTIUM_mwa_circ_type ALTIUM_rev_carry_type
    ALTIUM_rom APPLE_property
    APPLE_prorect_inheritanceDW_OP_LLVM_impliDW_ATE_packed_deDW_CC_pass_by_re
    BORLAND_Delphi_dynamic_array BORLAND_Delphi_set BORLAND_Delphi_string
    BORLAND_Delphi_variant BORLAND_property GHS_namespace GHS_template_templ_param
    GHS_using_declaration GHS_using_namespace GNU_BINCL GNU_EINCL GNU_call_site
    GNU_call_site_parameter GNU_formal_parameter_pack GNU_template_parameter_pack
    GNU_template_template_param LLVM_annotation LLVM_ptrauth_type MIPS_loop
    MIPS_loopDW_TAG_SUN_strucDW_OP_implicit_vt8 PGI_interface_block PGI_kanjiDW_OP_entry_valuge
    PGI_kanji_type SUN_class_template SUN_codeflags SUN_dtor SUN_dtor_info SUN_f90_interface
    SUN_fortran_vax_structure SUN_function_template SUN_hi
    SUN_indirDW_TAG_PGI_interDW_OP_GNU_addr_ixtract_bits_sextDW_LANG_Assemblyy
    SUN_indirect_inheritance SUN_memop_info SUN_omp_c_LLVM_annotationBORLAND_propertyDW_OP_xder
    ef_sizOP_WASM_locationDW_ATE_HP_floathDW_LANG_RenderScC SUN_omp_child_func
    SUN_rtti_descriptor SUN_struct_template SUN_union_template UPC_relaxed UPC_shared_type
    UPC_strict_type""",
)
ENCODING = _names(
    "encoding",
    "DW_ATE_",
    """address boolean complex_float decimal_float edited float imaginary5 imaginary_float
    numeric_string packed_decimal signed signed_char signed_fixed unsigned unsigned_char
    unsigned_fixed ASCII HP_complex_float HP_complex_float128 HP_float128
    HP_float1RTUALITY_virtuals_sh HP_floathpintel HP_imaginary_float128 HP_imaginary_float90
    UCS UTF""",
)
LANGUAGE = _names(
    "language",
    "DW_LANG_",
    """Ada2005 Ada2012 Ada83 Ada95 Assembly BLISS BORLAND_Delphi C C11 C17 C89 C99 CPP_for_OpenCL
    C_plus_plus C_plus_plus_03 C_plus_plus_11 C_plus_plus_14 C_plus_plus_17 C_plus_plus_20
    C_sharp Cobol74 Cobol85 Crystal D Dylan Fortran03 Fortran08 Fortran0plus Fortran18
    Fortran77 Fortran90 Fortran95 GLSL GLSL_ES GOOGLE_RenderScript Go HIP HLSL Haskell Hylo
    Java Julia Kotlin Metal Mips_Assembler Modula2 Modula3 Mojo Move OCaml ObjC ObjC_plus_plus
    OpenCL OpenCL_CPP PLI Pascal83 Python RenderScript Ruby Rust SYCL Swift UPC Zig""",
)
CALLING_CONVENTION = _names(
    "calling convention",
    "DW_CC_",
    """nocall normal pass_by_reference pass_by_value program BORLAND_fastcall BORLAND_msfastcall
    BORLAND_msreturn BORLAND_pascal BORLAND_safecall BORLAND_stdcall BORLAND_thiscall
    GDB_IBM_OpenCL GNU_borland_fastcall_i386 GNU_renesas_sh LLVM_AAPCS LLVM_AAPCS_VFP
    LLVM_DeviceKernel LLVM_IntelOclBicc LLVM_M68kRTD LLVM_PreserveAll LLVM_PreserveMost
    LLVM_PreserveNone LLVM_RISCVVLSCall LLVM_RISCVVectorCall LLVM_SpirFunction LLVM_Swift
    LLVM_SwiftTail LLVM_Win64 LLVM_X86RegCall LLVM_X86Restrp LLVM_X86_64SysV LLVM_vectorcall""",
)
OPERATION = _names(
    "operation encoding",
    "DW_OP_",
    f"""abs addr addrx and bit_piece bra bregx call2 call4 call_frame_cfa call_ref const1s const1u
    const2s const2u const4s const4u const8s const8u const_type consts constu constx convert
    deref deref_size deref_type div drop dup entry_value eq fbreg
    form_tls_aDW_OP_const_typeread_num form_tls_address ge gt implicit_pointer implicit_value
    le lt minus mod mul ne neg nop not or over pick piece plus plus_uconst push_object_address
    regval_type regx reinterpret rot shl shr shra skip stack_value swap xderef xderef_size
    xderef_type xor APPLE_uninit GNU_addr_index GNU_const_index GNU_entry_value
    GNU_implicit_pointer GNU_push_tls_address HP_fltconst4 HP_fltconst8 HP_is_value
    HP_mod_range HP_tls HP_unmod_range INTEL_bit_piece LLVM_arg LLVM_aspace_bregx
    LLVM_bit_offset LLVM_call_frame_entry_reg LLVM_convert LLVM_entry_value LLVM_extend
    LLVM_extract_bits_sext LLVM_extract_bits_zext LLVM_form_aspace_address LLVM_fragment
    LLVM_implicit_pointer LLVM_nop LLVM_offset LLVM_offset_uconst LLVM_piece_end LLVM_push_lane
    LLVM_select_bit_piece LLVM_tag_offset LLVM_undefined LLVM_user PGI_omp_thread_num
    WASM_location WASM_location_int {_NUMBERED}""",
)
