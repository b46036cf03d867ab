import org.apache.drill.exec.expr.DrillSimpleFunc;
import org.apache.drill.exec.expr.annotations.*;
import org.apache.drill.exec.expr.holders.*;

@FunctionTemplate(
    name = "is_new",
    scope = FunctionTemplate.FunctionScope.SIMPLE,
    nulls = FunctionTemplate.NullHandling.NULL_IF_NULL,
    isRandom = true)
public class IsNew implements DrillSimpleFunc {
  @Param VarCharHolder text;
  @Output BitHolder out;
  @Workspace java.util.HashSet seen;

  public void setup() {
    seen = new java.util.HashSet();
  }

  public void eval() {
    String value =
        org.apache.drill.exec.expr.fn.impl.StringFunctionHelpers.toStringFromUTF8(
            text.start, text.end, text.buffer);
    out.value = seen.add(value) ? 1 : 0;
  }
}
