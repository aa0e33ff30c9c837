export { BinaryFileError, readText } from "../../model/config/file-system";
