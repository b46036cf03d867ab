import org.apache.drill.exec.expr.DrillSimpleFunc;
import org.apache.drill.exec.expr.annotations.*;
import org.apache.drill.exec.expr.holders.*;

@FunctionTemplate(
    name = "peak_views",
    scope = FunctionTemplate.FunctionScope.SIMPLE,
    nulls = FunctionTemplate.NullHandling.NULL_IF_NULL)
public class PeakViews implements DrillSimpleFunc {
  @Param VarCharHolder counts;
  @Output IntHolder out;

  public void setup() {}

  // Drill pastes this body into code of its own, so classes need their full names.
  public void eval() {
    String text =
        org.apache.drill.exec.expr.fn.impl.StringFunctionHelpers.toStringFromUTF8(
            counts.start, counts.end, counts.buffer);
    out.value = 0;
    for (String number : text.split("\\D+")) {
      if (!number.isEmpty()) out.value = Math.max(out.value, Integer.parseInt(number));
    }
  }
}
