package dev.heterodyne.x86.gdb;

import dev.heterodyne.x86.gdb.RegisterFile.Register;
import java.util.List;

/** The XML that tells GDB of the {@link RegisterFile}. */
final class TargetDescription {
    private TargetDescription() {}

    static String xml() {
        StringBuilder xml =
                new StringBuilder("<target><architecture>i386:x86-64</architecture><osabi>GNU/Linux</osabi>");
        for (String feature :
                RegisterFile.ALL.stream().map(Register::feature).distinct().toList()) {
            xml.append("<feature name='org.gnu.gdb.i386.%s'>".formatted(feature))
                    .append(types(feature));
            for (Register register : RegisterFile.ALL) {
                if (register.feature().equals(feature)) {
                    xml.append("<reg name='%s' bitsize='%s' type='%s'/>"
                            .formatted(register.name(), Byte.SIZE * register.bytes(), register.type()));
                }
            }
            xml.append("</feature>");
        }
        return xml.append("</target>").toString();
    }

    private static String types(String feature) {
        return switch (feature) {
            case "core" -> flags("i386_eflags", "CF - PF - AF - ZF SF TF IF DF OF - - - - - - - - - ID");
            case "sse" -> flags("i386_mxcsr", "IE DE ZE OE UE PE DAZ IM DM ZM OM UM PM - - FZ") + vectorUnion();
            default -> "";
        };
    }

    /** The names run from bit 0 upwards. */
    private static String flags(String type, String names) {
        StringBuilder xml = new StringBuilder("<flags id='" + type + "' size='4'>");
        List<String> bits = List.of(names.split(" "));
        for (int bit = 0; bit < bits.size(); bit++) {
            if (!bits.get(bit).equals("-")) {
                xml.append("<field name='%s' start='%s' end='%s'/>".formatted(bits.get(bit), bit, bit));
            }
        }
        return xml.append("</flags>").toString();
    }

    /** The views have the names that users know from native debugging, such as {@code $xmm0.v2_double}. */
    private static String vectorUnion() {
        record View(int lanes, String name, String type) {}
        StringBuilder vectors = new StringBuilder();
        StringBuilder union = new StringBuilder("<union id='vec128'>");
        for (View view : List.of(
                new View(4, "float", "ieee_single"),
                new View(2, "double", "ieee_double"),
                new View(16, "int8", "int8"),
                new View(8, "int16", "int16"),
                new View(4, "int32", "int32"),
                new View(2, "int64", "int64"))) {
            String id = "v" + view.lanes() + "_" + view.name();
            vectors.append("<vector id='%s' type='%s' count='%s'/>".formatted(id, view.type(), view.lanes()));
            union.append("<field name='%s' type='%s'/>".formatted(id, id));
        }
        return vectors + union.toString() + "<field name='uint128' type='uint128'/></union>";
    }
}
